/* The input is a position with dice, a semicolon, and a play. */
#include "tests/fuzz/fuzzing.h"

#include "base/text.h"
#include "engine/formats/notation.h"
#include "engine/formats/position_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = text_of(data, size);
    char *parts[2] = {"", ""};
    Position position;
    Play play;
    Error error;
    text_split(text.data, ';', parts, 2);
    if (position_parse_with_dice(parts[0], &position, &error) && is_rolled(position.dice)) {
        if (play_parse(parts[1], &position.board, position.dice, &play, &error))
            require(
                play_parse(play_text(&play).text, &position.board, position.dice, &play, &error));
        play_force(parts[1], &position.board);
    }
    buffer_free(&text);
    return 0;
}
