/* Analyses that are kept in a folder, each under a hash of all that it depends on. */
#pragma once

#include "base/os/file.h"
#include "study/explanation.h"

Path cached_analysis_path(const char *folder, uint64_t model_hash, const Match *match,
                          const Engine *engine, const SearchLimits *limits);

/* Returns false if there is none, or it is damaged: the match is then simply analysed again. */
bool load_analysis(const Path *path, Analysis *analysis);
bool save_analysis(const Path *path, const Analysis *analysis, Error *error);

/* A report's explanations are kept beside the review's analysis, if that is kept. Loading takes a
 * list of the right length. Saving may fail silently: they are then only made again. */
bool load_explanations(const Review *review, Explanations *list);
void save_explanations(const Review *review, const Explanations *list);
