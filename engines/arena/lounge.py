"""Where a worker's players wait between games, so that an engine is started once a match."""

import atexit
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from oneply.engines.arena.player import Player

# A cluster's worker may never hear that the match is over.
_LONGEST_WAIT_SECONDS = 20

_lock = threading.RLock()
_waiting: dict[Player, tuple[Hashable, float]] = {}
_playing: set[Player] = set()


def _dismiss_the_idle() -> None:
    while True:
        time.sleep(_LONGEST_WAIT_SECONDS / 4)
        with _lock:
            for player, (_, since) in list(_waiting.items()):
                if time.monotonic() - since > _LONGEST_WAIT_SECONDS:
                    del _waiting[player]
                    player.close()


_usher = threading.Thread(target=_dismiss_the_idle, daemon=True)


@contextmanager
def seated(key: Hashable, open_player: Callable[[], Player]) -> Iterator[Player]:
    """A waiting player with this key, or a new one. After any failure it is not used again."""
    with _lock:
        if not _usher.is_alive():
            _usher.start()
            atexit.register(dismiss_players)
        player = next((x for x, (other, _) in _waiting.items() if other == key), None)
        if player:
            del _waiting[player]
    _playing.add(player := player or open_player())
    try:
        yield player
    except BaseException:
        player.close()
        raise
    else:
        with _lock:
            _waiting[player] = key, time.monotonic()
    finally:
        _playing.discard(player)


def dismiss_players(at_once: bool = False) -> None:
    """Close those that wait; `at_once` kills them, and those in a game too."""
    with _lock:
        for player in [*_waiting, *(_playing if at_once else ())]:
            player.kill() if at_once else player.close()
        _waiting.clear()
