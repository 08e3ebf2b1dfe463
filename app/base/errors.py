"""The error that a command reports in one line."""


class SetupError(Exception):
    """Something that the operator must put right. Its text is one line that says what."""
