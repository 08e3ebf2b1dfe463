"""What the operator's commands do to a database."""
