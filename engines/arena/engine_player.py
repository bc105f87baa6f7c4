"""Our own engine as a Player."""

from oneply.engines.arena.player import Advice, Player
from oneply.engines.engine import LARGEST_SEED, Engine
from oneply.engines.game import Position


class EnginePlayer(Player):
    def __init__(self, engine: Engine, name: str) -> None:
        self.name = name
        self._engine = engine
        self._own_seed = int(engine.option("Seed"))

    def new_game(self, seed: int) -> None:
        self._engine.set_option("Seed", (seed + self._own_seed) % LARGEST_SEED)

    def think(self, position: Position) -> Advice:
        choice = self._engine.choose(position)
        scale = position.game.scale
        scores = {line.move: scale.score(line.chances) for line in choice.ranked if line.chances}
        # The policy picker judges no move, so its own takes the position's score.
        return Advice(choice.move, scores | {choice.move: scale.score(choice.chances)})
