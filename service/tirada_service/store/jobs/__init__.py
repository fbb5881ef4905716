"""Jobs: their progress and files, and the tickets that bring workers to them."""
