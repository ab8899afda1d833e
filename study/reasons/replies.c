/* What the opponent's next roll can do after each play, and whether the loss lies in those rolls.
 */
#include "study/reasons/play.h"

#include "study/rolls.h"

enum { MOST_KEY_ROLLS = 3, FEWEST_MORE_SHOTS = 2, CLEARLY_MORE_ROLLS = 5 };
enum { SAFE_SHOTS = 3, BOLD_SHOTS = 8 }; /* the most of a safe play, and the least of a bold one */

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

/* Looks for at least `least` more throws that do it after the made play than after the best. Where
 * each play has such throws of its own, only the made play's surplus is charged. */
static void look_at_event(Inquiry *inquiry, const Losses *losses, ReasonKind kind, Event *event,
                          int least)
{
    RollSet best = replies_that(event, inquiry->best);
    RollSet made = replies_that(event, inquiry->made);
    int surplus = throws_in(made) - throws_in(best);
    if (surplus >= least)
        charge(inquiry, REASON(kind, throws_in(made), throws_in(best)),
               excess_loss_in(losses, made & ~best) * (float)surplus /
                   (float)throws_in(made & ~best));
}

static bool are_all_shots_in_front(const Board *board)
{
    return replies_that(hits, board) == replies_that(hits_outside_home, board);
}

/* A blot in the opponent's home can be hit by most rolls, and few of those hits are wanted. So
 * players count shots without them. */
static void look_at_shots(Inquiry *inquiry, const Losses *losses)
{
    bool is_whole_count = are_all_shots_in_front(inquiry->best);
    look_at_event(inquiry, losses,
                  is_whole_count && are_all_shots_in_front(inquiry->made) ? WHY_SHOTS
                                                                          : WHY_FRONT_SHOTS,
                  hits_outside_home, FEWEST_MORE_SHOTS);

    int shots = front_shots(inquiry->best, 0);
    if (shots >= BOLD_SHOTS && front_shots(inquiry->made, 0) <= SAFE_SHOTS)
        suspect(inquiry, REASON(is_whole_count ? WHY_TOO_SAFE : WHY_TOO_SAFE_IN_FRONT, shots),
                front_shots, 0);
}

/* The fewest rolls that hold over half of all that is lost on any roll. */
static void look_at_key_rolls(Inquiry *inquiry, const Losses *losses)
{
    RollSet costly = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++)
        costly |= losses->of_roll[roll] > 0 ? only(roll) : 0;
    float half = MAX(loss_in(losses, costly), inquiry->comparison->made.loss) / 2;
    Reason key = REASON(WHY_KEY_ROLLS, 0);
    for (int count = 0; count < MOST_KEY_ROLLS && key.rolls != costly; count++) {
        int worst = lowest(costly & ~key.rolls);
        FOR_EACH_ROLL (roll, costly & ~key.rolls)
            worst = losses->of_roll[roll] > losses->of_roll[worst] ? roll : worst;
        key.rolls |= only(worst);
        if (loss_in(losses, key.rolls) > half) {
            charge(inquiry, key, loss_in(losses, key.rolls));
            return;
        }
    }
}

void look_at_replies(Inquiry *inquiry, Searcher *searcher)
{
    Losses losses;
    if (!find_losses(inquiry->comparison, searcher, &losses))
        return;
    look_at_shots(inquiry, &losses);
    look_at_event(inquiry, &losses, WHY_ALLOWS_ATTACK, points_on_blot, CLEARLY_MORE_ROLLS);
    look_at_event(inquiry, &losses, WHY_ALLOWS_ANCHOR, makes_advanced_anchor, CLEARLY_MORE_ROLLS);
    look_at_event(inquiry, &losses, WHY_ALLOWS_POINT, makes_new_point, CLEARLY_MORE_ROLLS);

    /* After different hits, it would not be the same checkers that escape. */
    if (inquiry->comparison->best.judged.play.hits == inquiry->comparison->made.judged.play.hits)
        look_at_event(inquiry, &losses, WHY_ALLOWS_ESCAPE, frees_back_checker, CLEARLY_MORE_ROLLS);
    look_at_key_rolls(inquiry, &losses);
}
