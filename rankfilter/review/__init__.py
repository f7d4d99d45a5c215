"""What reviewers do: label, rule, regroup, add by hand, tune, and work through queues."""
