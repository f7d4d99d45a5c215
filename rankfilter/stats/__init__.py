"""The statistics: pure functions on arrays. docs/calibrating.md explains the method."""
