"""What a reader did."""
