"""Importing and exporting labelled files, and writing briefs and flow diagrams."""
