"""Where each family of chess tokens starts in a net's table."""

PLACE = 1
TO_THEIR_KING = PLACE + 2 * 6 * 2 * 64
TO_OWN_KING = TO_THEIR_KING + 2 * 6 * 11 * 7
MOBILITY = TO_OWN_KING + 2 * 5 * 7 * 4
STRUCTURE = MOBILITY + 2 * 5 * 12 * 3 * 2
PASSER = STRUCTURE + 2 * 6 * 3 * 3 * 3 * 2
PASSAGE = PASSER + 2 * 6 * 6 * 4 * 2
FILE_PAWNS = PASSAGE + 2 * 4 * 3 * 2 * 2
SHELTER = FILE_PAWNS + 8 * 2 * 6 * 6
DANGER = SHELTER + 2 * 4 * 3 * 4 * 5
CHANCE = DANGER + 2 * 6 * 5 * 2 * 3 * 3
CAPTURE = CHANCE + 2 * 6 * 3 * 4 * 3 * 2
BEST_CAPTURE = CAPTURE + 2 * 6 * 5 * 4 * 2 * 2
TRAP = BEST_CAPTURE + 2 * 7 * 4 * 2 * 2
RING = TRAP + 2 * 4 * 4 * 4 * 2
CHECKS = RING + 2 * 9 * 3 * 3 * 2 * 2
MATE = CHECKS + 2 * 4 * 2 * 2 * 3 * 3 * 2
ARMY = MATE + 2 * 4 * 3 * 2 * 4
STANDOFF = ARMY + 2 * 3 * 3 * 3 * 3 * 2
INITIATIVE = STANDOFF + 5 * 5 * 3 * 2 * 2
EVASIONS = INITIATIVE + 4 * 4 * 4 * 4
VOCABULARY = EVASIONS + 3 * 3 * 3
