"""The words of the product: records, policies, identities and addresses."""
