"""Paths that reach us as text, in a protocol's line or a settings file."""

import os
from pathlib import Path


def path_from(text: str) -> Path:
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        # The locale cannot spell it, but the file's name is most likely in UTF-8 all the same.
        text = os.fsdecode(text.encode(errors="surrogateescape"))
    return Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises for an unknown user
