"""Audits, the certificates that they earn, and simulations of both."""
