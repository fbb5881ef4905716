"""Results as a given viewer may see them. Their docstrings are the API's descriptions."""
