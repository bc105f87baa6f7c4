"""One file a record format, registered here in the order in which they are tried."""

from oneply.engines.records.format import RecordFormat
from oneply.engines.registry import Registry

FORMATS = Registry[RecordFormat](
    "record format",
    __name__,
    {
        "oneply dataset": "dataset:DATASET",
        "shogi test positions": "shogi_jsonl:SHOGI_JSONL",
        "PSQ": "psq:PSQ",
        "SGF": "sgf:SGF",
        "Lichess CSV": "lichess_csv:LICHESS_CSV",
        "PGN": "pgn:PGN",
        "USI lines": "usi_lines:USI_LINES",
        "OBF": "obf:OBF",
        "Othello move strings": "move_strings:MOVE_STRINGS",
    },
)
