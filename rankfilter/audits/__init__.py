"""Auditing, certifying, and comparing judges."""
