"""Between paths and text, under any locale."""

import os
from pathlib import Path


def path_from(text: str) -> Path:
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        # The locale cannot spell it, but the file's name is most likely in UTF-8 all the same.
        text = os.fsdecode(text.encode(errors="surrogateescape"))
    return Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises for an unknown user


def legible(name: str) -> str:
    """A path or an argument as text. Python escapes the bytes that the locale cannot spell."""
    try:
        return name.encode(errors="surrogateescape").decode(errors="replace")
    except UnicodeEncodeError:
        return name.encode(errors="replace").decode()
