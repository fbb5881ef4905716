"""`tirada mcp`: the table for an AI assistant, as a client of the public API."""
