"""Commands as people type them in a chat. A command is planned as calls to actions, and holds no rule of its own."""
