"""Seeded nonsense, made of each protocol's own words."""

import random

import pytest
from support import scripted_engine

from oneply.bin.executables import EXECUTABLES
from oneply.protocols import SESSIONS

COMMON = '0 1 -1 15 99999999999999999999 1e9 nan é ² \x00 " # , value name Size Rule Picker'
WORDS = {
    "uci": (
        "position,position startpos moves,position fen,go,stop,setoption name",
        "e2e4 e7e5 8/8 w moves ponder searchmoves MultiPV",
    ),
    "usi": (
        "position startpos moves,position sfen,go,go mate,gameover,setoption name",
        "7g7f 3c3d P*5e 9/9 b - moves win searchmoves",
    ),
    "gtp": (
        "play,play b,play w,genmove,undo,boardsize,oneply-set,loadsgf,time_left",
        "b w pass f5 d6 h8 z99 renju",
    ),
    "nboard": ("set game,set,move,go,hint,ping,analyze", "BO[8 BO[] B[F5] ] F5 PA D6 depth"),
    "gomocup": (
        "START,BEGIN,TURN,BOARD,DONE,TAKEBACK,INFO,INFO rule,SWAP2BOARD,PLAY,",
        "1,1 2,2,1 3,3,2 7,7 4",
    ),
}


@pytest.mark.parametrize("executable", EXECUTABLES, ids=lambda x: x.name)
def test_nonsense_is_never_our_bug(executable):
    session = SESSIONS[executable.protocol](scripted_engine(executable.game))
    commands, words = WORDS[executable.protocol]
    chance, vocabulary = random.Random(1), [*COMMON.split(" "), *words.split() * 3, "9" * 5000]
    for _ in range(1500):
        arguments = chance.choices(vocabulary, k=chance.choice([0, 1, 1, 2, 4]))
        line = " ".join([chance.choice(commands.split(",")), *arguments])
        for reply in session.handle(line):
            assert "internal error" not in reply and "\n" not in reply, line
