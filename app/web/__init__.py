"""What every route shares: errors, limits, guards and types."""
