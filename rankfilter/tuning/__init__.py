"""Tuning a judge against labels: measuring it, improving it, and choosing its thresholds."""
