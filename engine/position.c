#include "engine/position.h"

Position position_of(const Board *board)
{
    return (Position){
        .board = *board, .cube = {1, OWNER_CENTRE}, .rules = rules_default(), .seat = 1};
}

Position position_flipped(const Position *position)
{
    Position flipped = *position;
    flipped.board = board_flipped(&position->board);
    flipped.score.own = position->score.opp;
    flipped.score.opp = position->score.own;
    flipped.seat = !position->seat;
    if (position->cube.owner != OWNER_CENTRE)
        flipped.cube.owner = position->cube.owner == OWNER_OWN ? OWNER_OPP : OWNER_OWN;
    return flipped;
}

Position position_after(const Position *position, const Play *play)
{
    Position next = position_flipped(position);
    next.board = board_next(&position->board, play);
    next.dice = (Dice){0};
    return next;
}

Position position_after_take(const Position *position)
{
    Position next = *position;
    next.cube = (Cube){2 * position->cube.value, OWNER_OPP};
    next.offer = OFFER_NONE;
    return next;
}

Position position_without_offer(const Position *position)
{
    Position settled = *position;
    if (position->offer > OFFER_DOUBLE)
        settled.cube = (Cube){position->cube.value << position->offer, OWNER_OPP};
    settled.offer = OFFER_NONE;
    return settled;
}

Position position_with_dice(const Position *position, Dice dice)
{
    Position rolled = position_without_offer(position);
    rolled.dice = dice;
    return rolled;
}

static bool check_score(Score score, Error *error)
{
    if (!is_match(score))
        return !score.crawford || bad_input(error, "money play has no Crawford game");
    if (is_match_over(score))
        return bad_input(error, "at %d-%d a match to %d is already over", score.own, score.opp,
                         score.length);
    if (score.crawford && !is_match_point(score))
        return bad_input(error,
                         "%d-%d in a match to %d cannot be the Crawford game: nobody is one "
                         "point from winning",
                         score.own, score.opp, score.length);
    return true;
}

bool position_check_cube_value(const Position *position, Error *error)
{
    int value = position_without_offer(position).cube.value;
    return is_cube_value(value) ||
           bad_input(error, "the cube must be a power of two up to %d, not %d", LARGEST_CUBE,
                     value);
}

bool position_check(const Position *position, Error *error)
{
    Cube cube = position_without_offer(position).cube;
    Rules rules = position->rules;
    if (!position_check_cube_value(position, error))
        return false;
    if (rules.max_cube != NO_CUBE_LIMIT && !is_cube_value(rules.max_cube))
        return bad_input(error, "the cube limit must be a power of two, or 0 for none, not %d",
                         rules.max_cube);
    if (rules.max_cube_stated && rules.max_cube != NO_CUBE_LIMIT && cube.value > rules.max_cube)
        return bad_input(error, "the cube, %d, is above its limit of %d", cube.value,
                         rules.max_cube);
    if (position->score.crawford && cube.value > 1)
        return bad_input(error, "the cube cannot be on %d in the Crawford game", cube.value);
    return check_score(position->score, error);
}

bool position_check_playable(const Position *position, Error *error)
{
    if (is_finished(&position->board))
        return bad_input(error, "the game is over: %s has borne off every checker",
                         checkers_left(&position->board.own) ? "the opponent" : "the side on roll");
    if (position->ended)
        return bad_input(error, "the game is over: the ID says that it has ended");
    return position_check(position, error);
}

static bool cube_can_reach(const Position *position, int value)
{
    int limit = position->rules.max_cube;
    return value <= (limit == NO_CUBE_LIMIT ? LARGEST_CUBE : limit);
}

const char *why_no_double(const Position *position)
{
    Score score = position->score;
    if (position->rules.cubeless)
        return "the game is played without a cube";
    if (score.crawford)
        return "nobody may double in the Crawford game";
    if (position->offer > OFFER_DOUBLE)
        return "the double has been beavered, so the opponent owns the cube";
    if (position->cube.owner == OWNER_OPP)
        return "the opponent owns the cube";
    if (!cube_can_reach(position, 2 * position->cube.value))
        return "the cube has reached its limit";
    if (is_match(score) && score.own + position->cube.value >= score.length)
        return "the cube is dead: the side on roll already wins the match with this game";
    return NULL;
}

bool may_beaver(const Position *position)
{
    return position->rules.beavers && !is_match(position->score) &&
           cube_can_reach(position, 4 * position->cube.value);
}

int points_for(const Position *position, int size)
{
    return position->cube.value * (is_jacoby_in_force(position) ? SINGLE : size);
}

Score score_after(Score score, int points)
{
    Score next = score;
    *(points > 0 ? &next.own : &next.opp) += points > 0 ? points : -points;
    next.crawford = is_match_point(next) && !is_match_point(score) && !is_match_over(next);
    return next;
}
