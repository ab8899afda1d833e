/* What the opponent's next roll can do after each play, and whether the loss lies in those rolls.
 */
#include "study/reasons/play.h"

#include "study/rolls.h"

enum { MOST_KEY_ROLLS = 3, CLEARLY_MORE_ROLLS = 4, CLEARLY_BOLDER = 6 };

/* A play that loses less is not worth the time of a second ply. */
static const float WORTH_A_DEEPER_LOOK = 0.02F;

/* What the play loses to the best when the opponent throws each roll, times that roll's chance. */
typedef struct {
    float of_roll[DISTINCT_ROLLS];
} Losses;

static float loss_in(const Losses *losses, RollSet rolls)
{
    float total = 0;
    FOR_EACH_ROLL (roll, rolls)
        total += losses->of_roll[roll];
    return total;
}

/* How much more these rolls lose than they would at the other rolls' rate. */
static float excess_loss_in(const Losses *losses, RollSet rolls)
{
    RollSet others = ALL_ROLLS & ~rolls;
    float rate = others ? loss_in(losses, others) / (float)throws_in(others) : 0;
    return loss_in(losses, rolls) - MAX(rate, 0) * (float)throws_in(rolls);
}

static bool find_losses(const Comparison *comparison, Searcher *searcher, Losses *losses)
{
    Rolls rolls = {.position = comparison->position,
                   .play_count = 2,
                   .plays = {comparison->best.judged.play, comparison->made.judged.play}};
    bool looks_deeper =
        comparison->made.judged.plies > 1 && comparison->made.loss >= WORTH_A_DEEPER_LOOK;
    if (!estimate_rolls(searcher, looks_deeper, &rolls))
        return false;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++)
        losses->of_roll[roll] = roll_chance(ROLLS[roll]) *
                                (rolls.tables[0].equities[roll] - rolls.tables[1].equities[roll]);
    return true;
}

/* The play lets at least `least` more throws do it than the best play does. */
static void look_at_event(const Comparison *comparison, const Losses *losses, ReasonKind kind,
                          Event *event, int least, Reasons *reasons)
{
    RollSet best = replies_that(event, &comparison->best.board);
    RollSet made = replies_that(event, &comparison->made.board);
    if (throws_in(made) >= throws_in(best) + least)
        add_if_borne_out(comparison, reasons,
                         (Reason){kind,
                                  excess_loss_in(losses, best ^ made),
                                  {(float)throws_in(made), (float)throws_in(best)}});
}

static int front_shots(const Board *board, int unused)
{
    (void)unused;
    return throws_in(replies_that(hits_outside_home, board));
}

static bool are_all_shots_in_front(const Board *board)
{
    return replies_that(hits, board) == replies_that(hits_outside_home, board);
}

/* A blot in the opponent's home can be hit by most rolls, and few of those hits are wanted. So
 * players count shots without them, unless the plays differ only there. */
static void look_at_shots(const Comparison *comparison, const Losses *losses, Reasons *reasons)
{
    const Board *best = &comparison->best.board;
    const Board *made = &comparison->made.board;
    bool is_whole_count = are_all_shots_in_front(best) && are_all_shots_in_front(made);
    look_at_event(comparison, losses, is_whole_count ? WHY_SHOTS : WHY_FRONT_SHOTS,
                  hits_outside_home, 2, reasons);

    int shots = front_shots(best, 0);
    if (are_all_shots_in_front(best) && shots >= front_shots(made, 0) + CLEARLY_BOLDER)
        add_if_borne_out(comparison, reasons,
                         (Reason){WHY_TOO_SAFE, blame(comparison, front_shots, 0), {(float)shots}});
}

/* The fewest rolls that hold over half of all that is lost on any roll. */
static void look_at_key_rolls(const Comparison *comparison, const Losses *losses, Reasons *reasons)
{
    RollSet costly = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++)
        costly |= losses->of_roll[roll] > 0 ? only(roll) : 0;
    float half = MAX(loss_in(losses, costly), comparison->made.loss) / 2;
    RollSet key = 0;
    for (int count = 0; count < MOST_KEY_ROLLS && key != costly; count++) {
        int worst = lowest(costly & ~key);
        FOR_EACH_ROLL (roll, costly & ~key)
            worst = losses->of_roll[roll] > losses->of_roll[worst] ? roll : worst;
        key |= only(worst);
        if (loss_in(losses, key) > half) {
            add_if_borne_out(comparison, reasons,
                             (Reason){WHY_KEY_ROLLS, loss_in(losses, key), .rolls = key});
            return;
        }
    }
}

void look_at_replies(const Comparison *comparison, Searcher *searcher, Reasons *reasons)
{
    static const struct {
        ReasonKind kind;
        Event *event;
    } GAINS[] = {{WHY_ALLOWS_ATTACK, points_on_blot},
                 {WHY_ALLOWS_ESCAPE, frees_back_checker},
                 {WHY_ALLOWS_ANCHOR, makes_advanced_anchor},
                 {WHY_ALLOWS_POINT, makes_new_point}};
    Losses losses;
    if (!find_losses(comparison, searcher, &losses))
        return;
    look_at_shots(comparison, &losses, reasons);
    for (int i = 0; i < COUNT_OF(GAINS); i++)
        look_at_event(comparison, &losses, GAINS[i].kind, GAINS[i].event, CLEARLY_MORE_ROLLS,
                      reasons);
    look_at_key_rolls(comparison, &losses, reasons);
}
