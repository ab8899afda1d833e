#include "eval/play/session.h"

#include "base/os/calendar.h"
#include "base/text.h"
#include "engine/formats/matches/mat.h"
#include "engine/formats/matches/match_file.h"
#include "engine/game_history.h"
#include "engine/turn.h"
#include "eval/play/resignation.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

static Game *begin_match(Session *session, Rules rules, Score score, Error *error)
{
    session->match = (Match){
        .names = {[BOT_SEAT] = "shesh", [PERSON_SEAT] = "You"},
        .length = score.length,
        .rules = rules,
        .no_crawford = is_after_crawford(score),
    };
    match_set_tag(&session->match, "EventDate", day_text(local_day(), '.').text);
    return match_add_game(&session->match, score, error);
}

bool session_begin(Session *session, Rules rules, int length, Error *error)
{
    return begin_match(session, rules, (Score){.length = length}, error);
}

bool session_begin_from(Session *session, const Position *position, Error *error)
{
    Position start = position_without_offer(position);
    bool is_doubled = position->offer == OFFER_DOUBLE;
    if (!check_recordable(start.cube, error))
        return false;
    /* The bot is on roll only if it has doubled. A record has its score first. */
    Score bots_score = (is_doubled ? start : position_flipped(&start)).score;
    Game *game = begin_match(session, start.rules, bots_score, error);
    if (!game)
        return false;
    game_set_up(game, &start, is_doubled ? BOT_SEAT : PERSON_SEAT);
    /* From the usual starting position, the opening roll still decides who begins. */
    game->is_set_up = is_set_up_before(game, 0);
    if (is_doubled)
        game_act(game, ACTION_DOUBLE);
    return true;
}

static void set_number_tag(Match *match, const char *name, int64_t number)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    match_set_tag(match, name, text);
}

void session_write(Session *session, Buffer *out)
{
    Match *match = &session->match;
    const Position *now = &session_game(session)->now;
    char rolled[8] = "";
    if (is_rolled(now->dice)) /* even after a resignation, which may be taken back */
        snprintf(rolled, sizeof rolled, "%d%d", now->dice.high, now->dice.low);
    /* A .mat file lists finished turns only, so tags say who is on roll, and with what. */
    bool is_turn_known = *rolled || session->has_starter || session_game(session)->is_set_up;
    set_number_tag(match, "Seed", session->seed);
    set_number_tag(match, "MaxCube", match->rules.max_cube);
    match_set_tag(match, "Level", level_text(session->level).text);
    match_set_tag(match, "OwnDice", session->own_dice ? "On" : "");
    match_set_tag(match, "Rolled", rolled);
    match_set_tag(match, "RolledBy",
                  is_turn_known ? (now->seat == BOT_SEAT ? "bot" : "person") : "");
    mat_write(match, out);
}

static bool read_tags(Session *session, Error *error)
{
    Match *match = &session->match;
    Game *game = session_game(session);
    const char *rolled = match_tag(match, "Rolled");
    if (!*match_tag(match, "Seed"))
        return bad_input(error, "it was not saved by 'shesh play'");
    if (!parse_integer(match_tag(match, "Seed"), 0, INT64_MAX, &session->seed, error) ||
        !parse_int(match_tag(match, "MaxCube"), 0, LARGEST_CUBE, &match->rules.max_cube, error) ||
        !level_parse(match_tag(match, "Level"), &session->level, error) ||
        (*rolled && !dice_parse(rolled, &game->now.dice, error)))
        return failed_in(error, "a tag in its header");
    session->own_dice = *match_tag(match, "OwnDice");
    if (*match_tag(match, "RolledBy") && game_length(game) == 0) {
        game_give_turn(game,
                       strcmp(match_tag(match, "RolledBy"), "bot") == 0 ? BOT_SEAT : PERSON_SEAT);
        session->has_starter = !*rolled && !game->is_set_up;
    }
    return true;
}

bool session_read(Session *session, Reader record, Error *error)
{
    *session = (Session){0};
    if (!match_read(record, "", &session->match, error) || !read_tags(session, error))
        return false;
    Game *game = session_game(session);
    match_set_rules(&session->match, session->match.rules);
    for (int i = 0; i < game_length(game); i++)
        if (game_action(game, i)->kind > ACTION_BEAVER)
            return bad_input(error, "its last game has a turn that the rules do not allow");
    return game_is_over(game) || position_check_playable(&game->now, error);
}

Position persons_view(const Session *session)
{
    const Position *now = &session_game(session)->now;
    return now->seat == PERSON_SEAT ? *now : position_flipped(now);
}

bool is_automatic(const Session *session)
{
    const Game *game = session_game(session);
    return !game_is_over(game) &&
           (game_decider(game) == BOT_SEAT || session_stage(session) == STAGE_ROLL);
}

bool awaits_opening_dice(const Session *session)
{
    const Game *game = session_game(session);
    return is_opening(game, game_length(game)) && !session->has_starter;
}

static Deal session_deal(const Session *session)
{
    return deal_of_last_game(&session->match, (Deal){.seed = (uint64_t)session->seed});
}

bool session_roll(Session *session, const char *dice, Error *error)
{
    Game *game = session_game(session);
    Dice thrown;
    if (!dice) {
        game_roll(game, session_deal(session));
        session->has_starter = false;
        return true;
    }
    if (!dice_parse(dice, &thrown, error))
        return false;
    bool chooses_starter = awaits_opening_dice(session);
    if (chooses_starter && is_double(thrown))
        return bad_input(error, "a tie: throw again");
    if (chooses_starter)
        game_give_turn(game, dice[0] - '0' == thrown.high ? PERSON_SEAT : BOT_SEAT);
    session->has_starter = chooses_starter && game->now.rules.opening == OPENING_REROLL;
    if (!session->has_starter)
        game->now.dice = thrown;
    return true;
}

bool session_next_game(Session *session, Error *error)
{
    return match_add_game(&session->match, match_score(&session->match), error);
}

bool bot_decides(Session *session, Searcher *searcher)
{
    Game *game = session_game(session);
    Stage stage = session_stage(session);
    assert(!game_is_over(game));
    if (game_decider(game) != BOT_SEAT)
        return false;
    bool is_before_roll = stage == STAGE_ROLL || stage == STAGE_CUBE;
    int loss = is_before_roll ? certain_loss(searcher, &game->now) : 0;
    if (loss > 0) {
        game_resign(game, BOT_SEAT, loss);
        return true;
    }
    if (stage == STAGE_ROLL)
        return false;
    Strength strength = strength_of_level(session->level, noise_seed(0, session_deal(session)));
    Action action = choose_action(searcher, &game->now, &strength);
    return game_apply(game, &action);
}

bool person_cubes(Session *session, ActionKind kind, Error *error)
{
    Game *game = session_game(session);
    Stage stage = session_stage(session);
    if (kind != ACTION_DOUBLE && stage != STAGE_ANSWER)
        return bad_input(error, "there is no double to answer");
    if (kind == ACTION_BEAVER && !may_beaver(&game->now))
        return bad_input(error, "a beaver is not allowed here");
    if (kind == ACTION_DOUBLE && stage != STAGE_CUBE)
        return bad_input(error, "you cannot double: %s",
                         stage != STAGE_ANSWER && why_no_double(&game->now)
                             ? why_no_double(&game->now)
                             : "that is done on your own turn, before you roll");
    game_act(game, kind);
    return true;
}

bool person_resigns(Session *session, Searcher *searcher, int size, Error *error)
{
    Game *game = session_game(session);
    if (game_is_over(game))
        return bad_input(error, "the game is over");
    if (size == BACKGAMMON && game->now.rules.triple == TRIPLE_OFF)
        return bad_input(error, "this table has no triple win");
    if (!accepts_resignation(searcher, &game->now, size))
        return bad_input(error, "shesh declines: it expects more from playing on");
    game->now.offer = OFFER_NONE;
    game_resign(game, PERSON_SEAT, size);
    return true;
}

/* The index of the person's last action that was not forced, or -1. A resignation comes after every
 * action. */
static int last_choice(const Game *game)
{
    if (game->resigned && game->winner == BOT_SEAT)
        return game_length(game);
    for (int i = game_length(game) - 1; i >= 0; i--) {
        const Action *action = game_action(game, i);
        if (action->seat == PERSON_SEAT && !is_play_forced(&action->position))
            return i;
    }
    return -1;
}

bool can_undo(const Session *session)
{
    return last_choice(session_game(session)) >= 0;
}

bool person_undoes(Session *session, Error *error)
{
    if (!can_undo(session))
        return bad_input(error, "there is nothing to take back in this game");
    game_rewind(session_game(session), last_choice(session_game(session)));
    return true;
}
