// What a stone on a threatening point would prepare on its lines, read from the pattern tables.
#ifndef GOMOKU_FOLLOW_UPS_H
#define GOMOKU_FOLLOW_UPS_H

#include "position.h"

// 0 for a threat that forces nothing, 1 for an open three and 2 for a four.
INLINE int urgency(int threat) {
    return threat == FORBIDDEN ? 0 : (threat >= MAKES_OPEN_THREE) + (threat >= MAKES_FOUR);
}

// 0 for a threat that one stone can meet, and otherwise from 1 to 3 by how soon it wins.
INLINE int prize_of(int threat) {
    return (threat == TWO_OPEN_THREES) + 2 * (threat == FOUR_AND_THREE) +
           3 * (threat == UNSTOPPABLE_FOUR || threat == MAKES_FIVE);
}

typedef struct {
    int best;          // The best threat that another point would gain.
    int threes, fours; // How many points would gain each.
    uint64_t prizes;   // Which would gain a prize: a bit for each direction and distance.
    int answer;        // The most that the opponent makes by blocking the stone's own threat.
} FollowUp;

// The patterns that the points would gain from any of a side's forcing moves, or any of its fours.
// Where two lines gain, two forcing moves together prepare that point.
typedef struct {
    uint8_t gains[POINTS][2][4];
    uint16_t points[POINTS];
    int count;
} Crossings;

INLINE int pattern_after(const Position *p, int colour, int other, int direction, int away,
                         int digit) {
    int line = p->lines[colour][other][direction] + digit * PLACE_VALUE[REACH + away];
    return p->patterns[colour][p->cells[other] ? 0 : line];
}

INLINE int threat_with(const Position *p, int colour, int point, int direction, int gain) {
    return p->threats[colour][p->codes[colour][point] + gain * DIRECTION_VALUE[direction]];
}

INLINE void note_gain(Crossings *c, int point, int direction, int gain, bool is_four) {
    uint8_t (*gains)[4] = c->gains[point];
    uint32_t before;
    copy_bytes(&before, gains[0], 4);
    c->points[c->count] = (uint16_t)point, c->count += !before & (gain > 0);
    gains[0][direction] = (uint8_t)max(gains[0][direction], gain);
    gains[1][direction] = (uint8_t)max(gains[1][direction], gain * is_four);
}

enum { THREE_THREATS = 7 << MAKES_OPEN_THREE, FOUR_THREATS = 31 << MAKES_FOUR };
enum { PRIZE_THREATS = 1 << TWO_OPEN_THREES | 7 << FOUR_AND_THREE, BITS_A_LINE = 16 };

// The lines that the stone makes forcing are left out, since the answer will block them.
INLINE FollowUp follow_up(const Position *p, int colour, int point, int force, Crossings *c) {
    FollowUp found = {0};
    FOR_UNROLLED(int direction = 0; direction < 4; direction++) {
        int pattern = pattern_at(p, colour, point, direction);
        if (pattern < (force ? OPEN_ONE : TWO)) continue;
        if (force && pattern >= (force == 2 ? FOUR : OPEN_THREE)) {
            for (int away = 1 - REACH; away < REACH; away++) {
                int other = point - away * STEP[direction], theirs = threat_at(p, !colour, other);
                int grown = pattern_after(p, colour, other, direction, away, OWN);
                bool blocks = away && grown >= (force == 2 ? FIVE : FOUR);
                bool counts = blocks & (force == 2 || theirs != FORBIDDEN);
                found.answer = max(found.answer, counts * theirs);
            }
            continue;
        }
        FOR_UNROLLED(int away = 1 - REACH; away < REACH; away++) {
            if (!away) continue;
            int other = point - away * STEP[direction];
            int grown = pattern_after(p, colour, other, direction, away, OWN);
            int gain = (grown - pattern_at(p, colour, other, direction)) & -!p->cells[other];
            int next = threat_with(p, colour, other, direction, gain);
            next &= -((next != threat_at(p, colour, other)) & (next != FORBIDDEN));
            found.best = max(found.best, next);
            found.threes += THREE_THREATS >> next & 1, found.fours += FOUR_THREATS >> next & 1;
            found.prizes |= (uint64_t)(PRIZE_THREATS >> next & 1)
                            << (direction * BITS_A_LINE + REACH + away);
            if (force) note_gain(c, other, direction, gain & -(grown >= OPEN_TWO), force == 2);
        }
    }
    return found;
}

// The threat of a point with its gains from forcing moves, or from fours alone.
INLINE int crossed_threat(const Position *p, int colour, int point, const uint8_t *gains) {
    int code = p->codes[colour][point];
    FOR_UNROLLED(int d = 0; d < 4; d++) code += gains[d] * DIRECTION_VALUE[d];
    return p->threats[colour][code];
}

#endif
