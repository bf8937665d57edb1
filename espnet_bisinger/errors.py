"""The one exception that stands for a user's mistake rather than ours."""


class InputError(ValueError):
    """Bad input. The message is one line that names the file, the place and the cause."""
