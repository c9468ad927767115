"""The one error that bad input raises."""


class DefiladeError(Exception):
    """Bad input. The message gives the cause and the fix, and is shown to the user as it is."""
