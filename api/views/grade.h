/* A graded decision, as words, JSON, text and HTML. */
#pragma once

#include "api/views/json_game.h"
#include "base/style.h"
#include "engine/formats/notation.h"
#include "study/grade.h"

PlayText made_text(const Grade *grade);
PlayText best_text(const Grade *grade); /* "too good" for a double that was that */

/* A choice that was open, as the side that had it sees it. */
typedef struct {
    PlayText name;
    Chances chances;
    float equity, loss;
    bool is_estimated, was_made;
} Choice;

enum { MAX_CHOICES = BEST_PLAYS_KEPT + 1 };

/* Best first. Returns how many. */
int list_choices(const Grade *grade, Choice choices[MAX_CHOICES]);

json_t *brief_grade_json(const Grade *grade); /* kind, xgid, made, best and loss */
json_t *grade_json(const Grade *grade);

void write_choices(Page *out, const Grade *grade);

/* A diagram and, folded away, the reasons, for which the searcher plays the next rolls. The names
 * are the deciding player's and then the other's. */
void write_grade_html(const Grade *grade, const char *const names[2], Searcher *searcher,
                      Buffer *out);
