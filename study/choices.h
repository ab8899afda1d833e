/* The choices that a graded decision offered, in one form for plays and for cube actions. */
#pragma once

#include "engine/formats/notation.h"
#include "study/grade.h"

PlayText made_text(const Grade *grade);
PlayText best_text(const Grade *grade); /* "too good" if that is why a double was wrong */

/* A best choice's name, as it reads after "better is". */
const char *better_choice(const char *best);

/* Its figures are for the side that decides. */
typedef struct {
    PlayText name;
    Chances chances;
    float equity, loss;
    bool is_estimated, was_made;
} Choice;

enum { MAX_CHOICES = BEST_PLAYS_KEPT + 1 };

/* Best first. Returns how many. */
int list_choices(const Grade *grade, Choice choices[MAX_CHOICES]);

/* Grades a play or a cube action that a user proposes, even an obvious one. With no play and a NULL
 * action, the best choice stands as the one made. */
bool grade_choice(Searcher *searcher, const SearchLimits *limits, const Position *position,
                  NamedPlays play, const ActionKind *action, Grade *grade, Error *error);
