#include "tests/fuzz/fuzzing.h"

#include "apps/arena/protocol.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = text_of(data, size);
    Position position;
    FibsLine reply;
    Error error;
    protocol_read_double(text.data, &(bool){0}, &error);
    protocol_read_answer(text.data, &(ActionKind){0}, &error);
    if (protocol_read_question(text.data, rules_default(), &position, &error)) {
        Bot *bot = bot_create(&(BotSpec){BOT_HEURISTIC}, position.rules, &error);
        require(protocol_reply(bot, &position, &reply, &error));
        if (is_rolled(position.dice) && position.offer == OFFER_NONE)
            require(protocol_read_play(reply.text, &position, &(Play){0}, &error));
        bot_destroy(bot);
    }
    buffer_free(&text);
    return 0;
}
