/* The structs of study/, as JSON. Only summaries are also read back. */
#pragma once

#include "eval/views/json_game.h"
#include "study/career/profile.h"
#include "study/explanation.h"

json_t *grade_json(const Grade *grade);
json_t *rolls_json(const Rolls *rolls);
json_t *review_json(const Review *review, json_t *(*describe)(const Grade *));

/* Sets `comment` unless the text is empty, and returns the object. */
json_t *with_comment(json_t *object, const char *text);

json_t *id_json(uint64_t id);
json_t *mistake_json(const Mistake *mistake);        /* kind, xgid, made, best and loss */
json_t *placed_mistake_json(const Mistake *mistake); /* and game, decision and reasons */
json_t *summary_json(const Summary *summary);

/* Free the summary even on failure. It borrows its strings from `json`. */
bool summary_from_json(const json_t *json, Summary *summary, Error *error);

/* The summary inside an answer to 'analyze', with its groups made again from that answer's
 * decisions. So one of version 1 becomes one of today's, without the match or a search. */
bool summary_from_analysis(const json_t *analysis, Summary *summary, Error *error);

json_t *played_mistake_json(const PlayedMistake *played);
json_t *profile_json(const Profile *profile, int mistakes);

/* Each adds to an answer `report`, the data that study/web/report/report.js draws, and `html`,
 * which is that report as a part of a page. The second answer must be the profile's JSON. */
bool add_review_report(json_t *answer, const Review *review, Searcher *searcher, Error *error);
bool add_profile_report(json_t *answer, const Career *career, int mistakes, Searcher *searcher,
                        const SearchLimits *limits, Error *error);
