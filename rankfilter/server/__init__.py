"""Serving agents."""
