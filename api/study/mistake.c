#include "api/study/mistake.h"

#include "base/text.h"
#include "engine/formats/xgid.h"

bool mistake_position(const json_t *mistake, Position *position, Error *error)
{
    const json_t *rules = json_object_get(mistake, "rules");
    if (!stored_xgid_parse(text_in(mistake, "xgid"), position, error))
        return false;
    position->rules.max_cube = count_in(rules, "max_cube");
    return parse_word(text_in(rules, "triple"), TRIPLE_NAMES, (int *)&position->rules.triple,
                      error) &&
           position_check_playable(position, error);
}

bool grade_mistake(const json_t *mistake, Searcher *searcher, const SearchLimits *limits,
                   Grade *grade, Error *error)
{
    const char *made = text_in(mistake, "made");
    Position position;
    Play play;
    int action = 0;
    if (!mistake_position(mistake, &position, error) ||
        !can_judge(searcher_engine(searcher), &position, error))
        return false;
    bool counts = is_rolled(position.dice)
                      ? play_parse(made, &position.board, position.dice, &play, error) &&
                            grade_play(searcher, limits, &position, &play, grade)
                      : parse_word(made, CUBE_ACTION_NAMES, &action, error) &&
                            action <= ACTION_BEAVER &&
                            grade_cube(searcher, limits, &position, action, grade);
    return counts || bad_input(error, "'%.40s' is no decision there", made);
}
