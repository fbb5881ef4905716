"""GraphQL over HTTP and WebSocket: translate, call an action, translate back."""
