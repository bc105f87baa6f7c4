// Every point's lines, kept up to date as a stone is put down and taken away again. Colour 0 is the
// side to move on the board that was set up.
#ifndef GOMOKU_POSITION_H
#define GOMOKU_POSITION_H

#include "patterns.h"

// The board lies in a grid with a margin, so that a line never leaves the grid.
enum { STRIDE = 32, POINTS = STRIDE * STRIDE, FIRST_POINT = REACH * STRIDE + REACH, WALL = 3 };
static const int STEP[] = {1, STRIDE, STRIDE + 1, STRIDE - 1};

typedef struct {
    Tables tables;
    int side, stones;
    const uint8_t *patterns[2], *threats[2];
    uint8_t cells[POINTS];
    uint16_t lines[2][POINTS][4], codes[2][POINTS];
} Position;

INLINE int point_of(const Position *p, int square) {
    return FIRST_POINT + square / p->side * STRIDE + square % p->side;
}

INLINE int pattern_at(const Position *p, int colour, int point, int direction) {
    return p->patterns[colour][p->lines[colour][point][direction]];
}

INLINE int threat_at(const Position *p, int colour, int point) {
    return p->threats[colour][p->codes[colour][point]];
}

// How many points there are between it and the nearest edge, across and down.
INLINE int margin(const Position *p, int coordinate) {
    return min(coordinate - REACH, p->side - 1 + REACH - coordinate);
}

static inline bool has_five(const Position *p, int colour) {
    for (int point = FIRST_POINT; point < FIRST_POINT + p->side * STRIDE; point++)
        if (p->cells[point] == 1 + colour && threat_at(p, colour, point) == MAKES_FIVE) return true;
    return false;
}

// `sign` is 1 to put the stone down and -1 to take it away.
static inline void change_stone(Position *p, int point, int owner, int sign) {
    p->cells[point] = sign > 0 ? (uint8_t)(1 + owner) : 0;
    p->stones += sign;
    for (int colour = 0; colour < 2; colour++) {
        int digit = sign * (colour == owner ? OWN : BLOCKED);
        FOR_UNROLLED(int direction = 0; direction < 4; direction++)
            FOR_UNROLLED(int away = -REACH; away <= REACH; away++) {
                int other = point - away * STEP[direction];
                if (!away || p->cells[other] == WALL) continue;
                int before = pattern_at(p, colour, other, direction);
                p->lines[colour][other][direction] += (uint16_t)(digit * PLACE_VALUE[REACH + away]);
                int change = pattern_at(p, colour, other, direction) - before;
                p->codes[colour][other] += (uint16_t)(change * DIRECTION_VALUE[direction]);
            }
    }
}

static inline void set_position(Position *p, const uint8_t *board, int size) {
    const uint8_t *flags = board + size - FLAGS;
    const int side = p->side = side_length(size), end = FIRST_POINT + side * STRIDE;
    p->stones = 0;
    __builtin_memset(p->cells, WALL, sizeof(p->cells));
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            p->stones += !!(p->cells[FIRST_POINT + y * STRIDE + x] = (uint8_t)stone_of(*board++));
    for (int colour = 0; colour < 2; colour++) {
        p->patterns[colour] = p->tables.patterns[flags[NEEDS_EXACTLY_FIVE + colour]];
        p->threats[colour] = p->tables.threats[flags[HAS_FORBIDDEN_MOVES + colour]];
        uint16_t digits[POINTS];
        for (int i = 0; i < POINTS; i++)
            digits[i] = !p->cells[i] ? EMPTY : p->cells[i] == 1 + colour ? OWN : BLOCKED;
        for (int row = FIRST_POINT; row < end; row += STRIDE) {
            FOR_UNROLLED(int direction = 0; direction < 4; direction++) {
                uint16_t lines[LARGEST_SIDE] = {0};
                FOR_UNROLLED(int away = -REACH; away <= REACH; away++)
                    for (int x = 0; x < LARGEST_SIDE; x++)
                        lines[x] += (uint16_t)(digits[row + x + away * STEP[direction]] *
                                               PLACE_VALUE[REACH + away]);
                for (int x = 0; x < side; x++) {
                    int code = direction ? p->codes[colour][row + x] : 0;
                    p->lines[colour][row + x][direction] = lines[x];
                    code += p->patterns[colour][lines[x]] * DIRECTION_VALUE[direction];
                    p->codes[colour][row + x] = (uint16_t)code;
                }
            }
        }
    }
}

#endif
