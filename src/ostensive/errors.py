"""Errors that a user can cause. Each message is one line and names the cause."""


class OstensiveError(Exception):
    """Base of every error that a user can cause."""


class InputError(OstensiveError, ValueError):
    """A file, picture, sentence or argument that cannot be used."""


class LimitError(InputError):
    """Input past one of the limits in `ostensive.limits`."""


class NotFoundError(OstensiveError, LookupError):
    """A label, lesson or question that the memory does not hold."""


class ModelError(OstensiveError):
    """A model, device or optional package that cannot be had."""


class StoreError(OstensiveError):
    """A memory that cannot be read or written."""


def missing_extra(feature: str, extra: str) -> ModelError:
    return ModelError(f'{feature} needs the "{extra}" extra: in a clone, run pip install ".[{extra}]"')
