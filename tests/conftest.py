import pytest


@pytest.fixture(autouse=True)
def no_personal_config(monkeypatch, tmp_path):
    monkeypatch.setenv("ONEPLY_CONFIG", str(tmp_path / "config.toml"))
    monkeypatch.setenv("ONEPLY_DATA", str(tmp_path / "my data"))
