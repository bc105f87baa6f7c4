// Chess for the built-in teachers.
#include "chess_ordering.h"
#include "stockfish_net.h"

#include "root_search.h"

static void init(void *generator) { init_generator(generator); }

static void survey(void *generator, const uint8_t *cells, int size, Random *random,
                   Survey *survey) {
    Board board, child;
    (void)size, (void)random;
    set_board(generator, cells, &board);
    if (is_dead_draw(&board)) return set_solved(survey, 0);
    generate(generator, &board, ALL, survey);
    int legal = 0;
    for (int i = 0; i < survey->count; i++)
        if (make(generator, &board, survey->moves[i], &child))
            survey->moves[legal++] = survey->moves[i];
    if (!(survey->count = legal)) set_solved(survey, board.is_checked ? -MATE : 0);
}

const Rules chess_rules = {&chess, sizeof(Generator), init, survey, &nnue_search, false};
