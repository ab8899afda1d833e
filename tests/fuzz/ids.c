#include "tests/fuzz/fuzzing.h"

#include "engine/formats/position_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = text_of(data, size);
    Position position;
    Position again;
    Error error;
    if (position_parse_with_dice(text.data, &position, &error)) {
        require(position_parse(xgid(&position).text, &again, &error) &&
                board_equal(&again.board, &position.board));
        require(position_parse(gnubg_id(&position).text, &again, &error) &&
                board_equal(&again.board, &position.board));
    }
    buffer_free(&text);
    return 0;
}
