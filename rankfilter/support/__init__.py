"""Plumbing that knows nothing of sources or labels."""
