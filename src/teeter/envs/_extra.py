"""What is said when a research library is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def research_extra() -> Iterator[None]:
    """Stands around the import of a library that the extra installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'This needs {error.name}, from the extra teeter[research]. In a checkout: pip install ".[research]"'
        raise ModuleNotFoundError(advice, name=error.name) from None
