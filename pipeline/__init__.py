"""The background steps, their claims and retries, and the two runners."""
