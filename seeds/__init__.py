"""Sites and municipalities, shipped as CSV."""
