"""The statistics: pure functions on arrays. docs/methods.md explains them."""
