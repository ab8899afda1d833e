/* A cube decision. Everything here follows from its three equities. */
#pragma once

#include "engine/game.h"
#include "eval/cube/cube.h"
#include "eval/evaluation.h"

/* For the side on roll. Without access to the cube, only `no_double` means anything. */
typedef struct {
    Chances chances;
    float no_double, double_take, double_pass;
    bool can_double, can_beaver;
    bool is_redouble, is_free; /* a free double can lose nothing */
    int plies;
    Basis method;
    float standard_errors[2]; /* of a rollout's no double, and of its double, take */
} CubeDecision;

CubeDecision cube_decision(const Stakes *stakes, Chances chances, float no_double,
                           float double_take, int plies);

bool should_double(const CubeDecision *decision);
bool is_too_good(const CubeDecision *decision); /* playing on is worth more than a pass */
bool should_take(const CubeDecision *decision);
bool should_beaver(const CubeDecision *decision);
ActionKind best_answer(const CubeDecision *decision);

float equity_if_doubled(const CubeDecision *decision); /* against the best answer */
float equity_of_answer(const CubeDecision *decision, ActionKind answer);
float best_equity(const CubeDecision *decision);

/* What a choice costs the side that makes it. */
float doubling_loss(const CubeDecision *decision, bool doubles);
float answer_loss(const CubeDecision *decision, float equity_after_answer);

/* "no double", "redouble, take", "too good" and so on. */
const char *cube_action_words(const CubeDecision *decision);
