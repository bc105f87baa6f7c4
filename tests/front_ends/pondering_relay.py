"""Runs a USI engine, and adds a guess at the reply to its moves: only then does a GUI ponder."""

import subprocess
import sys
import threading

import cshogi

engine = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
position = "startpos"


def in_order(lines):
    """cshogi.cli sends `go ponder` from a thread, which a quick opponent lets `stop` overtake."""
    early, is_pondering = [], False
    for line in lines:
        if line.startswith("go"):
            yield from [line, *early]
            early, is_pondering = [], "ponder" in line and not early
        elif line.startswith(("stop", "ponderhit")) and not is_pondering:
            early = [line]
        else:
            yield line
            early, is_pondering = [], is_pondering and line.startswith("isready")


def pass_commands():
    global position
    for line in in_order(sys.stdin):
        if line.startswith("position "):
            position = line.removeprefix("position ").strip()
        print(line, end="", file=engine.stdin, flush=True)
    engine.stdin.close()


threading.Thread(target=pass_commands, daemon=True).start()
for line in map(str.strip, engine.stdout):
    if line.startswith("bestmove") and (move := line.split()[1]) not in ("resign", "win"):
        board = cshogi.Board()
        board.set_position(position)
        board.push_usi(move)
        # The dearest capture is often right, so that both hits and misses occur.
        if reply := max(board.legal_moves, key=cshogi.move_cap, default=None):
            line += f" ponder {cshogi.move_to_usi(reply)}"
    print(line, flush=True)
