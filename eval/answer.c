#include "eval/answer.h"

#include "eval/deep/deep.h"

bool check_question(Question question, const Position *position, Error *error)
{
    if (question == ASK_SHOW)
        return is_match_over(position->score) || position_check(position, error);
    if (!position_check_playable(position, error))
        return false;
    if ((question == ASK_MOVE || question == ASK_LEGAL) && !is_rolled(position->dice))
        return bad_input(error, "the position has no dice: give them after it, such as 31");
    if (question == ASK_CUBE && why_no_double(position))
        return bad_input(error, "there is no cube decision: %s", why_no_double(position));
    return true;
}

bool find_answer(Question question, const Position *position, NamedPlays named, Searcher *searcher,
                 const SearchLimits *limits, Answer *answer, Error *error)
{
    *answer = (Answer){.question = question, .position = *position, .named = named};
    if (!check_question(question, position, error))
        return false;
    if (!needs_searcher(question))
        return true;
    if (!can_judge(searcher_engine(searcher), position, error))
        return false;
    if (position->offer > OFFER_DOUBLE) {
        answer->position = position_without_offer(position);
        position = &answer->position;
    }
    if (question == ASK_MOVE) {
        answer->ranking =
            (limits->deep ? rank_plays_deeply : rank_plays)(searcher, position, limits, named);
    } else {
        answer->position.dice = (Dice){0}; /* these are questions before the roll */
        unsigned concerns = question == ASK_CUBE ? ABOUT_DOUBLE | ABOUT_TAKE : ABOUT_EQUITY;
        answer->cube = limits->deep ? judge_cube_deeply(searcher, position, limits, concerns)
                                    : judge_cube(searcher, position, limits);
    }
    answer->stakes = *searcher_stakes(searcher);
    return true;
}
