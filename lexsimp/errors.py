"""The errors that a user can put right. Each message is one line with the remedy."""


class LexsimpError(Exception):
    """Something outside the program is wrong: a file, a model, the machine."""


class OptionError(LexsimpError, ValueError):
    """A setting has a value that cannot work."""


class InputError(LexsimpError):
    """A document, lexicon or glossary cannot be read."""


class ModelError(LexsimpError):
    """A model cannot be fetched, loaded or run."""
