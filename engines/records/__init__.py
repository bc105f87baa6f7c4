"""One file a record format, registered here in the order in which they are tried."""

from oneply.engines.records.format import BinaryFormat, RecordFormat
from oneply.engines.registry import Registry

FORMATS = Registry[RecordFormat | BinaryFormat](
    "record format",
    __name__,
    {
        "oneply dataset": "dataset:DATASET",
        "shogi test positions": "shogi_jsonl:SHOGI_JSONL",
        "PSQ": "psq:PSQ",
        "GGF": "ggf:GGF",
        "SGF": "sgf:SGF",
        "KIF": "kif:KIF",
        "KI2": "ki2:KI2",
        "CSA": "csa:CSA",
        "Othello PGN": "othello_pgn:OTHELLO_PGN",
        "Lichess CSV": "lichess_csv:LICHESS_CSV",
        "PGN": "pgn:PGN",
        "EPD": "epd:EPD",
        "USI lines": "usi_lines:USI_LINES",
        "OBF": "obf:OBF",
        "Othello move strings": "move_strings:MOVE_STRINGS",
        "Piskvork openings": "piskvork_openings:PISKVORK_OPENINGS",
        "image.npy": "othello_planes:OTHELLO_PLANES",
        "WTHOR": "wthor:WTHOR",
        "PackedSfenValue": "psv:PSV",
        "HCPE": "hcpe:HCPE",
    },
)
