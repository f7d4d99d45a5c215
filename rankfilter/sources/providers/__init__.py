"""Search services: one short file each, and what they share."""
