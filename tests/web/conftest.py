import pytest
from web_support import chromium


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def context(browser):
    with browser.new_context(reduced_motion="reduce") as opened:
        yield opened
