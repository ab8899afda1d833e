#include "study/json/json.h"

#include "study/reasons/views.h"

static json_t *candidate_json(const Grade *grade, const Choice *choice, int place)
{
    bool is_play = grade->kind == GRADE_PLAY;
    return json_pack("{ss so so sb sb so so*}", is_play ? "play" : "action", choice->name.text,
                     "equity", json_rounded(choice->equity), "loss", json_rounded(choice->loss),
                     "estimated", choice->is_estimated, "made", choice->was_made, "probs",
                     json_probs(choice->chances), "steps",
                     is_play ? json_steps(&grade->plays[place].judged.play) : NULL);
}

json_t *grade_json(const Grade *grade)
{
    Mistake outline = mistake_of(grade);
    json_t *object = json_pack("{si}", "player", grade->seat);
    json_object_update_new(object, mistake_json(&outline));
    set_number(object, "chance", grade->chance);
    set_text(object, "position_kind", GAME_TYPE_NAMES[outline.circumstances.type]);
    if (grade->kind == GRADE_PLAY) {
        json_object_set_new(object, "dice", json_dice(grade->position.dice));
        json_object_set_new(object, "made_steps", json_steps(&grade->made));
        json_object_set_new(object, "best_steps", json_steps(&grade->best));
    } else {
        set_text(object, "action", cube_action_words(&grade->cube));
        set_number(object, "no_double", grade->cube.no_double);
        set_number(object, "double_take", grade->cube.double_take);
        set_number(object, "double_pass", grade->cube.double_pass);
    }
    if (grade->reasons.count > 0)
        json_object_set_new(object, "reasons", reasons_json(&grade->reasons));
    Choice choices[MAX_CHOICES];
    int count = list_choices(grade, choices);
    json_object_set_new(object, "candidates",
                        JSON_LIST(i, count, candidate_json(grade, &choices[i], i)));
    return object;
}

static json_t *table_json(const RollTable *table)
{
    json_t *list = JSON_LIST(roll, DISTINCT_ROLLS,
                             json_pack("{so ss so}", "dice", json_dice(ROLLS[roll]), "play",
                                       play_text(&table->plays[roll]).text, "equity",
                                       json_rounded(table->equities[roll])));
    return json_pack("{so so}", "rolls", list, "mean", json_rounded(table->mean));
}

json_t *rolls_json(const Rolls *rolls)
{
    json_t *object = json_position(&rolls->position);
    json_t *plays = json_array();
    json_object_update_new(object, table_json(&rolls->tables[0]));
    for (int i = 0; i < rolls->play_count; i++) {
        json_t *play = json_play(&rolls->position.board, &rolls->plays[i]);
        json_object_update_new(play, table_json(&rolls->tables[i]));
        json_array_append_new(plays, play);
    }
    json_object_set_new(object, "plays", plays);
    return object;
}
