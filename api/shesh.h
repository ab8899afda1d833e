/* shesh: a backgammon engine.
 *
 * Any function may be called from any thread. A net is read-only and can be shared freely. An
 * engine answers one call at a time, so give each thread its own to work in parallel. A position
 * may be read by many threads, but not while one changes it. After fork(), the child must make its
 * own engines, and leave the parent's alone.
 *
 * shesh_ask() reaches everything, as JSON. The functions with structs answer the common questions
 * without it.
 *
 * The library never prints or exits, and has no global state. A function that can fail returns a
 * status and, if `error` is not NULL, says why there. */
#ifndef SHESH_H
#define SHESH_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define SHESH_API __attribute__((visibility("default")))
#else
#define SHESH_API
#endif

typedef enum {
    SHESH_OK = 0,
    SHESH_FAILED = 1,    /* such as running out of memory */
    SHESH_BAD_INPUT = 2, /* such as an illegal play, or a question with no answer */
    SHESH_CANCELLED = 3
} shesh_status;

typedef struct {
    shesh_status status;
    char message[640];
} shesh_error;

enum { SHESH_OFF = 0, SHESH_BAR = 25, SHESH_PLACES = 26, SHESH_MAX_PLAYS = 3060 };

typedef struct shesh_net shesh_net;
typedef struct shesh_engine shesh_engine;
typedef struct shesh_position shesh_position;
typedef struct shesh_match shesh_match;

/* For the side on roll. Each chance includes the larger results. */
typedef struct {
    double win, win_gammon, win_backgammon, lose_gammon, lose_backgammon;
} shesh_probs;

/* Equities are per unit of the present cube; in a match they are normalised. */
typedef struct {
    char text[64];   /* "8/5 6/5"; empty when nothing can move */
    int steps[4][2]; /* from and to, in the mover's own numbering */
    int step_count;
    int plies;
    double equity, equity_se; /* the standard error is a rollout's, and otherwise 0 */
    shesh_probs probs;
} shesh_play;

typedef struct {
    shesh_probs probs;
    double cubeless, equity; /* the latter after the best cube action */
    double mwc;              /* the chance of winning the match; 0 in money play */
    int plies;
} shesh_evaluation;

typedef struct {
    shesh_probs probs;
    double no_double, double_take, double_pass;
    double no_double_se, double_take_se;
    int should_double, should_take, should_beaver;
    int plies;
    char action[32]; /* "double, take" */
} shesh_cube;

/* A position as plain values. In each pair the side on roll comes first. */
typedef struct {
    int checkers[2][SHESH_PLACES]; /* each side in its own numbering */
    int pips[2], score[2];
    int dice[2]; /* 0 before the roll */
    int cube;
    int owner; /* 0 or 1, as in the pairs, or -1 for a centred cube */
    int match_length, crawford;
    int may_double;
    int points_won; /* by the side that has borne off, which is the second; 0 until then */
    char xgid[128], gnubg_id[128];
} shesh_position_info;

/* The side on roll first, each in its own numbering. Checkers that are left out are borne off. */
typedef struct {
    unsigned char checkers[2][SHESH_PLACES];
} shesh_board;

SHESH_API const char *shesh_version(void);
SHESH_API const char *shesh_status_name(shesh_status status);

/* Nets. A NULL path gives the default net. "default" and "fast" give the built-in ones, unless a
 * file has that name. A net must outlive its engines. */
SHESH_API shesh_status shesh_net_open(const char *path, shesh_net **net, shesh_error *error);
/* From a weight file's bytes, which it does not keep. */
SHESH_API shesh_status shesh_net_read(const void *bytes, size_t size, shesh_net **net,
                                      shesh_error *error);
/* Makes a weight file's bytes, to release with shesh_free(), of a net that was trained elsewhere.
 * `shape` is JSON, such as {"hidden": [80]}; docs/python.md has its keys and the weights' order. */
SHESH_API shesh_status shesh_net_import(const char *shape, const float *weights, size_t count,
                                        void **bytes, size_t *size, shesh_error *error);
SHESH_API void shesh_net_close(shesh_net *net);

/* Positions. The text is anything that the command line takes as POSITION [DICE]. Without a cube,
 * an XGID that we write ends in ":0"; set "cubeless" again after parsing one. */
SHESH_API shesh_status shesh_position_parse(const char *text, shesh_position **position,
                                            shesh_error *error);
SHESH_API shesh_status shesh_position_copy(const shesh_position *position, shesh_position **copy,
                                           shesh_error *error);
SHESH_API void shesh_position_free(shesh_position *position);
SHESH_API void shesh_position_describe(const shesh_position *position, shesh_position_info *info);

/* The names and values are the command line's: "cube", "owner", "match", "score", "crawford",
 * "jacoby", "beavers", "cubeless", "max-cube", "triple" and "after". A rule is "yes" or "no". */
SHESH_API shesh_status shesh_position_set(shesh_position *position, const char *name,
                                          const char *value, shesh_error *error);

/* Moving a game on. Two zeros take the dice away. After a play the other side is on roll. */
SHESH_API shesh_status shesh_position_roll(shesh_position *position, int die, int other_die,
                                           shesh_error *error);
SHESH_API shesh_status shesh_position_play(shesh_position *position, const char *play,
                                           shesh_error *error);
SHESH_API shesh_status shesh_position_double_and_take(shesh_position *position, shesh_error *error);

/* Stores up to `capacity` plays, and sets `count` to how many there are in all. */
SHESH_API shesh_status shesh_legal_plays(const shesh_position *position, shesh_play *plays,
                                         int capacity, int *count, shesh_error *error);

/* Engines. Each call is spread over `threads`; 0 means every core. */
SHESH_API shesh_status shesh_engine_create(const shesh_net *net, int threads, shesh_engine **engine,
                                           shesh_error *error);
SHESH_API void shesh_engine_destroy(shesh_engine *engine);

/* "plies" (2), "time", "deep", "breadth" and "no-tables" for searches; "level" ("master"), a name
 * or a PR, for shesh_choose_*(), and if set for move, cube and game requests; "rollout-plies" (0),
 * "cube-plies", "early-plies", "early-turns" (2), "truncate" and "no-variance-reduction" for
 * rollouts; and "seed", without which each call draws its own. A request may override those. It
 * cannot name a file or pass a limit, so these are set here alone: "backend"; "met", a match equity
 * table's path; "save" and "resume", a rollout request's files; and "max-plies" and "max-time". */
SHESH_API shesh_status shesh_engine_set(shesh_engine *engine, const char *name, const char *value,
                                        shesh_error *error);

/* A match equity table in GNU Backgammon's XML or XG's .met, from memory. */
SHESH_API shesh_status shesh_engine_read_met(shesh_engine *engine, const void *bytes, size_t size,
                                             shesh_error *error);

/* Your own net judges in place of the engine's, from now on. It gives the cubeless chances of each
 * board's side on roll; returning 0 fails the engine's call. All of the engine's threads may call
 * it at once, and it may not call the engine. The default "breadth" becomes "all". */
typedef int shesh_evaluator(void *context, const shesh_board *boards, size_t count,
                            shesh_probs *probs);
SHESH_API shesh_status shesh_engine_use_evaluator(shesh_engine *engine, shesh_evaluator *evaluator,
                                                  void *context, shesh_error *error);

/* What the engine's last call has to say about its answer, or "". It lasts until the next call. */
SHESH_API const char *shesh_engine_warning(const shesh_engine *engine);

/* Called during a rollout or an analysis, perhaps from another thread, with the share that is
 * done and a rollout's trials so far. Returning 0 ends a rollout with what it has, and fails an
 * analysis. It may not call the engine. */
typedef int shesh_progress(void *context, double share, long done);
SHESH_API void shesh_engine_watch(shesh_engine *engine, shesh_progress *progress, void *context);

/* Answers a request, such as "move" with {"position": "start", "dice": "31"}; docs/library.md
 * lists them. `file` is a match or position file to read, and otherwise NULL. `engine` may be
 * NULL for those that judge nothing. Release the answer, a JSON object, with shesh_free(). */
SHESH_API shesh_status shesh_ask(shesh_engine *engine, const char *request, const char *json,
                                 const void *file, size_t file_size, char **answer,
                                 shesh_error *error);
SHESH_API void shesh_free(void *memory);

/* Makes the engine's running call, or else its next, return SHESH_CANCELLED promptly. */
SHESH_API void shesh_engine_cancel(shesh_engine *engine);

/* Best first. It stores and counts as shesh_legal_plays() does. */
SHESH_API shesh_status shesh_rank_plays(shesh_engine *engine, const shesh_position *position,
                                        shesh_play *plays, int capacity, int *count,
                                        shesh_error *error);
SHESH_API shesh_status shesh_evaluate(shesh_engine *engine, const shesh_position *position,
                                      shesh_evaluation *evaluation, shesh_error *error);
SHESH_API shesh_status shesh_judge_cube(shesh_engine *engine, const shesh_position *position,
                                        shesh_cube *cube, shesh_error *error);

/* What a player of the engine's level would do. The play comes without an equity. */
SHESH_API shesh_status shesh_choose_play(shesh_engine *engine, const shesh_position *position,
                                         shesh_play *play, shesh_error *error);
SHESH_API shesh_status shesh_choose_cube(shesh_engine *engine, const shesh_position *position,
                                         shesh_cube *cube, shesh_error *error);

/* Reads the text of up to 32 plays, and fills in the rest of each, keeping their order. If
 * "max-time" or a watcher ends a rollout early, the engine's warning says after how many trials. */
SHESH_API shesh_status shesh_roll_out_plays(shesh_engine *engine, const shesh_position *position,
                                            int trials, shesh_play *plays, int count,
                                            shesh_error *error);
SHESH_API shesh_status shesh_roll_out_cube(shesh_engine *engine, const shesh_position *position,
                                           int trials, shesh_cube *cube, shesh_error *error);

/* Cubeless chances of each board, at the engine's depth. */
SHESH_API shesh_status shesh_evaluate_boards(shesh_engine *engine, const shesh_board *boards,
                                             size_t count, shesh_probs *probs, shesh_error *error);

/* For each board and its two dice, the board after each legal play, with the other side on roll.
 * `counts` gets how many plays each has; up to `capacity` in all are stored, one after another. */
SHESH_API shesh_status shesh_boards_after(const shesh_board *boards, const int (*dice)[2],
                                          size_t count, int *counts, shesh_board *after,
                                          size_t capacity, shesh_error *error);

/* What the net is given for each board: shesh_net_input_count() numbers, one board after another.
 * It sees a board from the side that has just played. */
SHESH_API int shesh_net_input_count(const shesh_net *net);
SHESH_API shesh_status shesh_net_inputs(const shesh_net *net, const shesh_board *boards,
                                        size_t count, float *inputs, shesh_error *error);

/* A match, or one money game, to step through with any players in its two seats. It throws its own
 * dice and makes forced plays, so it always stands at a choice, or at its end. */
typedef enum { SHESH_PLAY, SHESH_DOUBLE, SHESH_ANSWER, SHESH_OVER, SHESH_ROLL } shesh_decision;

/* The choices are numbered from 0: the plays; no double and double; or take, pass and perhaps
 * beaver. With "own_dice" a roll is a choice too, of 21; or of 30 for an opening throw, whose first
 * die is seat 0's. All else is seen by the seat that decides, and at the end by seat 0. */
typedef struct {
    int decision, seat, choices;
    int dice[2], cube, owner, score[2], match_length, crawford; /* as in shesh_position_info */
    int result; /* at the end: seat 0's points in a money game, or 1 or -1 for a match */
    shesh_board board;
    shesh_board after[SHESH_MAX_PLAYS]; /* each play, with the other side on roll */
} shesh_match_state;

/* `settings` is NULL, or JSON with any of "match", a score, "seed", "own_dice", table rules, and a
 * "position" with its options, as in a request. Seat 0 is on roll there. */
SHESH_API shesh_status shesh_match_create(const char *settings, shesh_match **match,
                                          shesh_error *error);
SHESH_API shesh_status shesh_match_copy(const shesh_match *match, shesh_match **copy,
                                        shesh_error *error);
SHESH_API void shesh_match_free(shesh_match *match);

/* Starts again with the same settings. The dice depend only on the seed, the number and the seat.
 */
SHESH_API shesh_status shesh_match_restart(shesh_match *match, long long seed, int number,
                                           shesh_error *error);

/* Both last as long as the match, and change with it. In an answer, the doubler is on roll. */
SHESH_API const shesh_match_state *shesh_match_look(const shesh_match *match);
SHESH_API const shesh_position *shesh_match_position(const shesh_match *match);

SHESH_API shesh_status shesh_match_choose(shesh_match *match, int choice, shesh_error *error);

/* Between a choice's number and its text, such as "8/5 6/5" or "take". */
SHESH_API shesh_status shesh_match_name(const shesh_match *match, int choice, char text[64],
                                        shesh_error *error);
SHESH_API shesh_status shesh_match_find(const shesh_match *match, const char *text, int *choice,
                                        shesh_error *error);

/* The same choices as a fixed set of actions, one die at a time, as docs/python.md lists them. */
enum { SHESH_ACTIONS = 155, SHESH_OBSERVED = 66 };
typedef struct {
    int choice; /* that the actions make; or -1, and then the rest says how things stand */
    float observation[SHESH_OBSERVED];
    signed char mask[SHESH_ACTIONS];
} shesh_attempt;

/* Tries the actions that have been taken so far in this decision. It does not change the match. */
SHESH_API shesh_status shesh_match_try(const shesh_match *match, const unsigned char *actions,
                                       int count, shesh_attempt *attempt, shesh_error *error);

/* What the engine would choose at its "level", whose depth "plies", "time" or "deep" replaces. A
 * weak level's mistakes follow the match's seed. */
SHESH_API shesh_status shesh_match_advise(shesh_engine *engine, const shesh_match *match,
                                          int *choice, shesh_error *error);

/* How much the dice have given seat 0, in the units of `result`. */
SHESH_API shesh_status shesh_match_luck(shesh_engine *engine, const shesh_match *match,
                                        double *luck, shesh_error *error);

/* As .mat text, to release with shesh_free(). */
SHESH_API shesh_status shesh_match_record(const shesh_match *match, char **text,
                                          shesh_error *error);

/* A duel scores two players over pairs of matches of one length, as the arena does. Begin with a
 * state of zeros. Restart a match with its `number`, play it out with the first player in its
 * `seat`, and add it; the engine judges the luck. Release the duel with shesh_free(). */
typedef struct shesh_duel shesh_duel;
typedef struct {
    int number, seat; /* of the next match; `number` also counts the finished pairs */
    /* For the first player: points a game, or the share of matches won. `mean` is less luck. */
    double mean, ci95, raw, raw_ci95;
} shesh_duel_state;

SHESH_API shesh_status shesh_duel_create(shesh_duel **duel, shesh_error *error);
SHESH_API shesh_status shesh_duel_add(shesh_engine *engine, shesh_duel *duel,
                                      const shesh_match *match, shesh_duel_state *state,
                                      shesh_error *error);

#ifdef __cplusplus
}
#endif

#endif
