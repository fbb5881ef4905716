"""Making legal characters in batches."""
