// For each point, which of a side's dangerous plans one stone of the opponent's would spoil there.
#ifndef GOMOKU_PARRIES_H
#define GOMOKU_PARRIES_H

#include "follow_ups.h"

// A plan is one bit. The urgent ones win at once unless they are met, and have the low bits.
typedef uint64_t Plans;
enum { MOST_URGENT = 16, MOST_OTHERS = 48, URGENT = (1 << MOST_URGENT) - 1 };

typedef struct {
    Plans spoiled[POINTS];
    uint16_t points[POINTS];
    int count, urgent, others;
} Parries;

INLINE void note_parry(Parries *parries, int point, Plans plans) {
    parries->points[parries->count] = (uint16_t)point;
    parries->count += !parries->spoiled[point] & (plans != 0);
    parries->spoiled[point] |= plans;
}

// The next free bit, or 0.
INLINE Plans new_plan(Parries *parries, bool is_urgent) {
    if (is_urgent) return parries->urgent < MOST_URGENT ? (Plans)1 << parries->urgent++ : 0;
    return parries->others < MOST_OTHERS ? (Plans)1 << (MOST_URGENT + parries->others++) : 0;
}

// The plans need a point with these lines, and whatever keeps its threat as strong as it is.
static inline void note_parries(const Position *p, int colour, int point, const uint16_t *lines,
                                Plans plans, Parries *parries) {
    const uint8_t *patterns = p->patterns[colour], *threats = p->threats[colour];
    int code = 0;
    FOR_UNROLLED(int d = 0; d < 4; d++) code += patterns[lines[d]] * DIRECTION_VALUE[d];
    const int prize = prize_of(threats[code]), force = urgency(threats[code]);
    note_parry(parries, point, plans);
    for (int d = 0; d < 4; d++) {
        if (patterns[lines[d]] < OPEN_THREE) continue;
        FOR_UNROLLED(int away = 1 - REACH; away < REACH; away++) {
            int place = PLACE_VALUE[REACH + away];
            if (!away || lines[d] / place % 3 != EMPTY) continue;
            int loss = patterns[lines[d]] - patterns[lines[d] + BLOCKED * place];
            int left = threats[code - loss * DIRECTION_VALUE[d]];
            bool spoils = prize_of(left) < prize || urgency(left) < force;
            note_parry(parries, point + away * STEP[d], plans * spoils);
        }
    }
}

// A forcing move and each prize that it prepares are one plan.
static inline void note_prepared(const Position *p, int colour, int point, uint64_t prizes,
                                 Parries *parries) {
    Plans all = 0;
    for (; prizes; prizes &= prizes - 1) {
        int direction = __builtin_ctzll(prizes) / BITS_A_LINE;
        int place = __builtin_ctzll(prizes) % BITS_A_LINE;
        int other = point - (place - REACH) * STEP[direction];
        uint16_t lines[4];
        copy_bytes(lines, p->lines[colour][other], sizeof(lines));
        lines[direction] += (uint16_t)PLACE_VALUE[place];
        Plans plan = new_plan(parries, false);
        note_parries(p, colour, other, lines, plan, parries);
        all |= plan;
    }
    note_parries(p, colour, point, p->lines[colour][point], all, parries);
}

#endif
