"""From stored scores, a policy and labels to decisions, their wording and the context."""
