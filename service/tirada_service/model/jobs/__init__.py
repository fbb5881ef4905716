"""What a job is asked to do, and the figures that it gives."""
