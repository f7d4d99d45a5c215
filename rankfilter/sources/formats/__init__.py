"""Readers of file formats, one to a module. Each returns a table of numbered rows."""
