"""The error that stands for a user's mistake rather than a fault in the program."""


class InputError(ValueError):
    """A file, model or name that cannot be used. The message gives the place and the remedy."""
