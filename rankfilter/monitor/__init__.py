"""Watching the filter over many runs."""
