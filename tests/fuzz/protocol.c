#include "tests/fuzz/fuzzing.h"

#include "apps/arena/protocol.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = text_of(data, size);
    Position position;
    FibsLine reply;
    Error error;
    protocol_read_reply(text.data, &(Position){0}, &(Action){0}, &error);
    protocol_read_reply(text.data, &(Position){.offer = OFFER_DOUBLE}, &(Action){0}, &error);
    if (protocol_read_question(text.data, rules_default(), &position, &error)) {
        Bot *bot = bot_create(&(BotSpec){BOT_HEURISTIC}, position.rules, &error);
        require(protocol_reply(bot, &position, &reply, &error));
        require(protocol_read_reply(reply.text, &position, &(Action){0}, &error));
        bot_destroy(bot);
    }
    buffer_free(&text);
    return 0;
}
