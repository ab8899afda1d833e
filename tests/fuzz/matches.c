#include "tests/fuzz/fuzzing.h"

#include "engine/formats/matches/mat.h"
#include "engine/formats/matches/match_file.h"
#include "engine/formats/matches/position_file.h"
#include "engine/formats/matches/sgf.h"

/* Whatever we write, we read back, with the same games, rolls and results. */
static void require_round_trip(const Match *match, void (*write)(const Match *, Buffer *))
{
    Buffer text = {0};
    Match copy;
    write(match, &text);
    require(match_read(buffer_reader(&text), "", &copy, &(Error){0}));
    require(copy.length == match->length && match_game_count(&copy) == match_game_count(match));
    for (int number = 0; number < match_game_count(match); number++) {
        const Game *original = match_game(match, number);
        const Game *game = match_game(&copy, number);
        require(game_rolls(game) == game_rolls(original));
        require(!game_is_over(original) ||
                (game->winner == original->winner && game->points == original->points));
    }
    match_free(&copy);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Match match;
    if (match_read((Reader){(const char *)data, size}, "", &match, &(Error){0})) {
        require_round_trip(&match, mat_write);
        require_round_trip(&match, sgf_write);
    }
    match_free(&match);
    position_file_read((Reader){(const char *)data, size}, "", &(Position){0}, &(Error){0});
    return 0;
}
