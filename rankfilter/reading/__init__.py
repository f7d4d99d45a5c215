"""Reading a candidate's page: fetching it, taking its text, and finding what it says on the question."""
