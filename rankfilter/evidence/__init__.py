"""What stored labels show about a policy: audits, certificates, comparisons and fixtures."""
