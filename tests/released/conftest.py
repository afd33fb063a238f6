"""The browser's fixtures. Imported here and not in a test file, so that Chromium closes after this folder."""

from tests.browser.conftest import browser, open_screen

__all__ = ["browser", "open_screen"]
