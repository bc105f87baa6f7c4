"""TOML as people save it."""

from pathlib import Path
from typing import Any

from oneply.engines.errors import OptionError


def parse_toml(content: bytes) -> dict[str, Any]:
    import tomllib  # Here, so that an engine with no config file never waits for it.

    try:
        wide = content[:2] in (b"\xff\xfe", b"\xfe\xff")
        text = content.decode("utf-16" if wide else "utf-8-sig")
        return tomllib.loads("\n".join(text.rstrip("\x1a").splitlines()))
    except (ValueError, RecursionError) as error:
        raise OptionError(f"not valid TOML in UTF-8: {error}") from None


def read_settings(path: Path, version: int) -> dict[str, Any]:
    """A file that may state its format's `version`. Names are given in lower case, with hyphens."""
    try:
        table = _folded(parse_toml(path.read_bytes()))
    except OptionError as error:
        raise OptionError(f"{path}: {error}") from None
    if (stated := table.pop("version", version)) != version:
        raise OptionError(f"{path}: format {stated} needs a newer oneply")
    return table


def _folded(table: dict[str, Any]) -> dict[str, Any]:
    return {name.lower().replace("_", "-"): value for name, value in table.items()}
