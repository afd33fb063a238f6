import pytest

from tests.browser.conftest import browser, open_screen
from tests.released.data import RELEASES

# Imported here and not in a test file, so that Chromium closes when this folder's tests end.
__all__ = ["browser", "open_screen"]


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def release(request):
    """The folder of one release's data."""
    return request.param
