"""REST under `/v1`: translate, call an action, translate back."""
