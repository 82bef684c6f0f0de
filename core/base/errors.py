class InputError(ValueError):
    """Bad input. The message names the cause in words that a student can act on."""
