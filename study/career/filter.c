#include "study/career/filter.h"

#include "base/common.h"
#include "base/os/calendar.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

static const char *const DECISION_NAMES[] = {
    [ONLY_PLAYS] = "play", [ONLY_CUBE] = "cube", [ANY_DECISION] = "all", NULL};

#define AT(member) offsetof(FilterOptions, member)

const Field FILTER_FIELDS[] = {
    {"kind", FIELD_TEXTS, AT(kinds),
     .help = "NAME: a kind of position from the profile, such as blitz; repeat it for more"},
    {"decision", FIELD_WORD, AT(decision), "cube covers doubles and takes",
     .words = DECISION_NAMES},
    {"away", FIELD_TEXT, AT(away),
     .help = "A or A-B: the player needs A points and the opponent B; or dmp, or money"},
    {"since", FIELD_TEXT, AT(since), .help = "DATE: from this day, month or year, such as 2026-06"},
    {"until", FIELD_TEXT, AT(until), .help = "DATE: to the end of this day, month or year"},
    {"min-loss", FIELD_REAL, AT(min_loss), "only the mistakes that lose at least so much",
     .high = 100},
    {0},
};

/* If `name` begins with `typed`, whatever its case, spaces and hyphens, returns the rest of the
 * name. Otherwise returns NULL. */
static const char *after_letters(const char *name, const char *typed)
{
    for (; *(typed += strspn(typed, " -_")); typed++, name++) {
        name += strspn(name, " -");
        if (tolower((unsigned char)*typed) != *name)
            return NULL;
    }
    return name;
}

/* The word "game" may be left off. */
static bool parse_type(const char *text, uint32_t *types, Error *error)
{
    char names[sizeof error->message] = "";
    for (int type = 0; type < GAME_TYPES; type++) {
        const char *rest = after_letters(GAME_TYPE_NAMES[type], text);
        if (rest && (!*rest || strcmp(rest, " game") == 0)) {
            *types |= 1U << type;
            return true;
        }
        text_append(names, sizeof names, "%s%s", type ? ", " : "", GAME_TYPE_NAMES[type]);
    }
    return bad_input(error, "'%.40s' is not a kind of position; they are %s", text, names);
}

static bool parse_away(const char *text, Away *away, Error *error)
{
    *away = strcasecmp(text, "money") == 0 ? (Away){MONEY, MONEY} : (Away){ANY_AWAY, ANY_AWAY};
    if (strcasecmp(text, "dmp") == 0)
        *away = (Away){1, 1};
    if (!*text || away->own != ANY_AWAY)
        return true;
    char copy[MAX_FIELD_TEXT];
    char *parts[2];
    snprintf(copy, sizeof copy, "%s", text);
    if (text_ends_with(copy, "-away"))
        copy[strlen(copy) - strlen("-away")] = '\0';
    int count = text_split(copy, '-', parts, COUNT_OF(parts));
    return (count <= 2 && parse_int(text_trim(parts[0]), 1, LARGEST_SCORE, &away->own, error) &&
            (count == 1 || parse_int(text_trim(parts[1]), 1, LARGEST_SCORE, &away->opp, error))) ||
           bad_input(error, "'%.40s' is not the points needed, such as 3 or 3-5, or money", text);
}

/* Writes a day, a month or a year as the start of a match's date. */
static bool parse_date(const char *text, DateText *date, Error *error)
{
    static const int LENGTHS[] = {sizeof "2026", sizeof "2026-06", sizeof "2026-06-30"};
    static const char SEPARATORS[] = "-./";
    *date = (DateText){""};
    if (!*text)
        return true;
    int numbers[] = {0, 1, 1};
    int count = 0;
    const char *rest = text;
    do {
        rest += count > 0;
        size_t digits = strspn(rest, "0123456789");
        numbers[count++] = digits <= 4 ? (int)strtol(rest, NULL, 10) : 0;
        rest += digits;
    } while (*rest && strchr(SEPARATORS, *rest) && count < COUNT_OF(numbers));

    TimeText whole;
    int day = 0;
    snprintf(whole.text, sizeof whole.text, "%04d-%02d-%02d", numbers[0], numbers[1], numbers[2]);
    if (*rest || !parse_day(whole.text, &day) || strcmp(day_text(day, '-').text, whole.text) != 0)
        return bad_input(error, "'%.40s' is not a date such as 2026-06-30, 2026-06 or 2026", text);
    memcpy(date->text, whole.text, LENGTHS[count - 1] - 1);
    return true;
}

/* Compares as much as both have, so a day is equal to its month. */
static int compare_dates(DateText a, DateText b)
{
    return strncmp(a.text, b.text, MIN(strlen(a.text), strlen(b.text)));
}

bool filter_parse(const FilterOptions *options, CareerFilter *filter, Error *error)
{
    *filter = (CareerFilter){.decision = options->decision, .min_loss = options->min_loss};
    for (int i = 0; i < options->kinds.count; i++)
        if (!parse_type(options->kinds.items[i], &filter->types, error))
            return false;
    return parse_away(options->away, &filter->away, error) &&
           parse_date(options->since, &filter->since, error) &&
           parse_date(options->until, &filter->until, error) &&
           (compare_dates(filter->since, filter->until) <= 0 ||
            bad_input(error, "no day is both since %s and until %s", filter->since.text,
                      filter->until.text));
}

bool splits_matches(const CareerFilter *filter)
{
    return filter->types || filter->decision != ANY_DECISION || filter->away.own != ANY_AWAY;
}

bool has_dates(const CareerFilter *filter)
{
    return *filter->since.text || *filter->until.text;
}

bool passes_date(const CareerFilter *filter, DateText date)
{
    if (!*date.text)
        return !has_dates(filter);
    return compare_dates(date, filter->since) >= 0 && compare_dates(date, filter->until) <= 0;
}

static bool passes(const CareerFilter *filter, const Circumstances *decision)
{
    Away away = filter->away;
    return (!filter->types || (filter->types >> decision->type & 1)) &&
           filter->decision != (decision->is_cube ? ONLY_PLAYS : ONLY_CUBE) &&
           (away.own == ANY_AWAY || away.own == decision->away.own) &&
           (away.opp == ANY_AWAY || away.opp == decision->away.opp);
}

static void filter_side(const CareerFilter *filter, PlayerSummary *side)
{
    int kept = 0;
    for (int i = 0; i < side->mistake_count; i++)
        if (passes(filter, &side->mistakes[i].circumstances))
            side->mistakes[kept++] = side->mistakes[i];
    side->mistake_count = kept;
    if (!side->groups)
        return;
    kept = 0;
    for (int i = 0; i < side->group_count; i++)
        if (passes(filter, &side->groups[i].circumstances))
            side->groups[kept++] = side->groups[i];
    side->group_count = kept;
    add_up_groups(side);
}

void filter_summary(const CareerFilter *filter, int seat, Summary *summary)
{
    CareerFilter opponents = *filter;
    opponents.away = (Away){filter->away.opp, filter->away.own};
    filter_side(filter, &summary->players[seat]);
    filter_side(&opponents, &summary->players[!seat]);
}

FilterText filter_text(const CareerFilter *filter)
{
    static const char *const DECISIONS[] = {
        [ONLY_PLAYS] = "; checker plays", [ONLY_CUBE] = "; cube decisions", [ANY_DECISION] = ""};
    FilterText out = {""};
    char list[sizeof out.text] = "";
    text_append(list, sizeof list, "%s", DECISIONS[filter->decision]);
    for (int type = 0, named = 0; type < GAME_TYPES; type++)
        if (filter->types >> type & 1)
            text_append(list, sizeof list, "%s%s", named++ ? " or " : "; ", GAME_TYPE_NAMES[type]);
    if (filter->away.own == MONEY)
        text_append(list, sizeof list, "; for money");
    else if (filter->away.own != ANY_AWAY)
        text_append(list, sizeof list, "; at %d-away", filter->away.own);
    if (filter->away.opp > 0)
        text_append(list, sizeof list, ", %d-away", filter->away.opp);
    if (*filter->since.text)
        text_append(list, sizeof list, "; since %s", filter->since.text);
    if (*filter->until.text)
        text_append(list, sizeof list, "; until %s", filter->until.text);
    text_append(out.text, sizeof out.text, "%s", list + strspn(list, "; "));
    return out;
}
