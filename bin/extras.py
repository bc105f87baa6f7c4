"""What a user is told when a command needs one of the optional extras."""

import sys

from oneply.engines.errors import MissingDependencyError


def missing_extra(extra: str, need: str) -> MissingDependencyError:
    return MissingDependencyError(
        f"{need}. In oneply's checkout, install the {extra} extra:\n"
        f'  "{sys.executable}" -m pip install ".[{extra}]"'
    )
