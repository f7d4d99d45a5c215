"""Deciding which hits are one source: by their keys, by their content, and by what reviewers ruled."""
