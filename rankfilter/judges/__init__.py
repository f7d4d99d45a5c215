"""Judges give a candidate a whole score from 0 to 10, with a reason."""
