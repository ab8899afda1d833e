/* What the study code finds, as text for a terminal. */
#pragma once

#include "base/style.h"
#include "study/career/profile.h"
#include "study/rolls.h"

typedef struct {
    char text[32];
} RatingText;

RatingText rating_text(double rating); /* a dash if it is not a number */

void write_choices(Page *out, const Grade *grade);
void write_rolls(Page *out, const Rolls *rolls);

/* Each lists at most so many mistakes. */
void write_review(Page *out, const Review *review, int mistakes);
void write_profile(Page *out, const Profile *profile, int mistakes);
