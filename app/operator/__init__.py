"""What the backend of a portal may ask, with the operator's key."""
