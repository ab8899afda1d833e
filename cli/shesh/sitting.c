#include "cli/shesh/sitting.h"

#include "base/text.h"
#include "engine/notation.h"
#include "eval/resignation.h"
#include "records/mat.h"
#include "records/match_file.h"

#include <inttypes.h>
#include <stdio.h>

bool sitting_begin(Sitting *sitting, Rules rules, int length, Error *error)
{
    sitting->match = (Match){{"shesh", "You"}, length, rules};
    return sitting_next_game(sitting, error);
}

static void set_number_tag(Match *match, const char *name, int64_t number)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    match_set_tag(match, name, text);
}

void sitting_write(Sitting *sitting, Buffer *out)
{
    Match *match = &sitting->match;
    const Position *now = &sitting_game(sitting)->now;
    char rolled[8] = "";
    if (sitting_stage(sitting) == STAGE_PLAY)
        snprintf(rolled, sizeof rolled, "%d%d", now->dice.high, now->dice.low);
    set_number_tag(match, "Seed", sitting->seed);
    set_number_tag(match, "MaxCube", match->rules.max_cube);
    match_set_tag(match, "Level", LEVEL_NAMES[sitting->level]);
    match_set_tag(match, "OwnDice", sitting->own_dice ? "On" : "");
    match_set_tag(match, "Rolled", rolled);
    match_set_tag(match, "RolledBy", *rolled ? (now->seat == BOT_SEAT ? "bot" : "person") : "");
    mat_write(match, out);
}

static bool read_tags(Sitting *sitting, Error *error)
{
    Match *match = &sitting->match;
    Game *game = sitting_game(sitting);
    const char *rolled = match_tag(match, "Rolled");
    if (!*match_tag(match, "Seed"))
        return bad_input(error, "it was not saved by 'shesh play'");
    if (!parse_integer(match_tag(match, "Seed"), 0, INT64_MAX, &sitting->seed, error) ||
        !parse_int(match_tag(match, "MaxCube"), 0, LARGEST_CUBE, &match->rules.max_cube, error) ||
        !parse_word(match_tag(match, "Level"), LEVEL_NAMES, &sitting->level, error) ||
        (*rolled && !dice_parse(rolled, &game->now.dice, error)))
        return failed_in(error, "a tag in its header");
    sitting->own_dice = *match_tag(match, "OwnDice");
    if (*rolled && game_length(game) == 0)
        game_give_turn(game,
                       strcmp(match_tag(match, "RolledBy"), "bot") == 0 ? BOT_SEAT : PERSON_SEAT);
    return true;
}

bool sitting_read(Sitting *sitting, Reader record, Error *error)
{
    *sitting = (Sitting){0};
    if (!match_read(record, &sitting->match, error) || !read_tags(sitting, error))
        return false;
    Game *game = sitting_game(sitting);
    game->now.rules = sitting->match.rules;
    for (int i = 0; i < game_length(game); i++) {
        Action *action = (Action *)game->actions.data + i;
        action->position.rules = sitting->match.rules;
        if (action->kind > ACTION_BEAVER)
            return bad_input(error, "its last game has a turn that the rules do not allow");
    }
    return game_is_over(game) || position_check_playable(&game->now, error);
}

Stage sitting_stage(const Sitting *sitting)
{
    const Game *game = sitting_game(sitting);
    if (game_is_over(game))
        return is_match_over(match_score(&sitting->match)) ? STAGE_MATCH_OVER : STAGE_GAME_OVER;
    if (game->now.offer != OFFER_NONE)
        return STAGE_ANSWER;
    if (is_rolled(game->now.dice))
        return STAGE_PLAY;
    return game_may_double(game) ? STAGE_CUBE : STAGE_ROLL;
}

Position persons_view(const Sitting *sitting)
{
    const Position *now = &sitting_game(sitting)->now;
    return now->seat == PERSON_SEAT ? *now : position_flipped(now);
}

bool is_automatic(const Sitting *sitting)
{
    const Game *game = sitting_game(sitting);
    return !game_is_over(game) &&
           (game_decider(game) == BOT_SEAT || sitting_stage(sitting) == STAGE_ROLL);
}

void sitting_roll(Sitting *sitting)
{
    game_roll(sitting_game(sitting), deal_of_game((Deal){(uint64_t)sitting->seed, 0},
                                                  match_game_count(&sitting->match) - 1));
}

bool sitting_next_game(Sitting *sitting, Error *error)
{
    return match_add_game(&sitting->match, match_score(&sitting->match), error);
}

bool bot_decides(Sitting *sitting, Searcher *searcher)
{
    Game *game = sitting_game(sitting);
    Level level = LEVELS[sitting->level];
    Effort effort = {.plies = level.plies};
    Stage stage = sitting_stage(sitting);
    if (game_decider(game) != BOT_SEAT)
        return false;
    if (stage == STAGE_PLAY) {
        Play play = choose_noisy_play(searcher, &game->now, &effort, level.noise, sitting->seed);
        game_play(game, &play);
        return true;
    }
    int loss = stage == STAGE_ANSWER ? 0 : certain_loss(searcher, &game->now);
    if (loss > 0)
        game_resign(game, BOT_SEAT, loss);
    if (loss > 0 || stage == STAGE_ROLL)
        return loss > 0;
    CubeDecision decision =
        choose_noisy_cube(searcher, &game->now, &effort, level.noise, sitting->seed);
    if (stage == STAGE_CUBE && !should_double(&decision))
        return false;
    game_act(game, stage == STAGE_CUBE ? ACTION_DOUBLE : best_answer(&decision));
    return true;
}

bool person_cubes(Sitting *sitting, ActionKind kind, Error *error)
{
    Game *game = sitting_game(sitting);
    Stage stage = sitting_stage(sitting);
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

bool person_resigns(Sitting *sitting, Searcher *searcher, int size, Error *error)
{
    Game *game = sitting_game(sitting);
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

static bool had_choice(const Action *action)
{
    PlayList legal;
    if (action->kind == ACTION_PLAY)
        generate_plays(&action->position.board, action->position.dice, &legal);
    return action->kind != ACTION_PLAY || legal.count > 1;
}

bool person_undoes(Sitting *sitting, Error *error)
{
    Game *game = sitting_game(sitting);
    for (int i = game_length(game) - 1; i >= 0; i--) {
        if (game_action(game, i)->seat == PERSON_SEAT && had_choice(game_action(game, i))) {
            game_rewind(game, i);
            return true;
        }
    }
    return bad_input(error, "there is nothing to take back in this game");
}

Sentence describe_action(const Action *action)
{
    Sentence out = {""};
    bool is_bot = action->seat == BOT_SEAT;
    const char *ending = !is_bot ? "" : action->kind == ACTION_PASS ? "es" : "s";
    Dice dice = action->position.dice;
    text_append(out.text, sizeof out.text, "%s ", is_bot ? "shesh" : "You");
    if (action->kind != ACTION_PLAY)
        text_append(out.text, sizeof out.text, "%s%s.", cube_action_name(action->kind), ending);
    else if (action->play.count == 0)
        text_append(out.text, sizeof out.text, "roll%s %d%d and cannot move.", ending, dice.high,
                    dice.low);
    else
        text_append(out.text, sizeof out.text, "roll%s %d%d and play%s %s.", ending, dice.high,
                    dice.low, ending, play_text(&action->play).text);
    return out;
}

Sentence describe_result(const Sitting *sitting)
{
    static const char *const SIZES[] = {"", "", " with a gammon", " with a backgammon"};
    const Game *game = sitting_game(sitting);
    Score score = match_score(&sitting->match);
    bool bot_won = game->winner == BOT_SEAT;
    Sentence out = {""};
    text_append(out.text, sizeof out.text, "%s%s %d point%s%s. The score is you %d, shesh %d.",
                !game->resigned ? ""
                : bot_won       ? "You resign. "
                                : "shesh resigns. ",
                bot_won ? "shesh wins" : "You win", game->points, game->points == 1 ? "" : "s",
                SIZES[game->size], score.opp, score.own);
    if (is_match_over(score))
        text_append(out.text, sizeof out.text, " %s the match.",
                    bot_won ? "shesh wins" : "You win");
    return out;
}
