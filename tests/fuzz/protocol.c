#include "tests/fuzz/fuzzing.h"

#include "apps/arena/protocol.h"
#include "apps/arena/ubgi.h"
#include "base/text.h"
#include "engine/formats/notation.h"

/* Gives the lines to the UBGI engine. Each play that it answers must be read back as itself. */
static void fuzz_ubgi(char *text)
{
    enum { MOST_LINES = 64 };
    char *lines[MOST_LINES];
    int count = text_split(text, '\n', lines, MOST_LINES);
    UbgiState state = {.keys.rules = rules_default()};
    Error error;
    Bot *bot = heuristic_bot_create(&error);
    for (int i = 0; i < count && i < MOST_LINES; i++) {
        Position question;
        Buffer reply = {0};
        if (ubgi_obey(&state, lines[i], &question, &reply)) {
            Action action = {.kind = ACTION_PLAY};
            Play read;
            require(reply.size == 0 && bot->decide(bot, &question, (Deal){0}, &action, &error));
            ubgi_answer(&question, &action, &reply);
            require(action.play.count == 0 ||
                    (play_parse(text_trim(reply.data + strlen("bestmove")), &question.board,
                                question.dice, &read, &error) &&
                     is_same_play(&question.board, &read, &action.play)));
        }
        buffer_free(&reply);
    }
    bot_destroy(bot);
}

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
    fuzz_ubgi(text.data);
    buffer_free(&text);
    return 0;
}
