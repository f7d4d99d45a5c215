"""Labelled files, in and out."""
