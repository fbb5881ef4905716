"""What each game adds to the features."""
