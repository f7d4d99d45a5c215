"""What to show a reviewer next."""
