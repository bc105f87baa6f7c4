import pytest


@pytest.fixture(autouse=True)
def no_personal_config(monkeypatch, tmp_path):
    monkeypatch.setenv("ONEPLY_CONFIG", str(tmp_path / "config.toml"))
    monkeypatch.setenv("ONEPLY_DATA", str(tmp_path / "my data"))


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="the full-size runs, which take an hour")


def pytest_collection_modifyitems(config, items):
    for item in items if config.getoption("--long") else ():
        item.add_marker(pytest.mark.timeout(0))


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not item.config.getoption("--long"):
        pytest.skip("too slow for every run; --long includes it")


@pytest.fixture
def scale(request):
    """Chooses between a size for CI and one for a benchmark."""
    return lambda quick, long: long if request.config.getoption("--long") else quick
