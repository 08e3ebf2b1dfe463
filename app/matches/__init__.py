"""A match as it is stored, from its making to its `finish`."""
