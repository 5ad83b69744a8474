#include "search/roster/aims.h"

#include <math.h>

#include "base/maths.h"
#include "base/memory.h"

static const double USUAL_TOLERANCE = 0.03, ROUNDED_PERCENT = 0.011;

static RosterAim close_ends(RosterAim aim)
{
    return (RosterAim){true, MAX(aim.low, 0), MIN(aim.high, 1), aim.slack};
}

/* For a rate that is asked of everyone. */
static bool parse_rate(const char *flag, const char *text, const Goal *goal, RosterAim *aim, Error *error)
{
    if (!win_rate_parse(goal, text, aim, error))
        return fail_usage(error,
                          "%s is \"%.60s\"; give a win rate from 0 to 1, such as 0.5, or a band such as 0.45..0.55",
                          flag, text);
    *aim = close_ends(*aim);
    return (aim->low <= 0.5 && aim->high >= 0.5) ||
           fail_usage(error, "%s %s cannot hold for everyone, since one's win is another's loss; it must include 0.5",
                      flag, text);
}

static bool set_matchups(RosterAims *aims, size_t count, const char *text, Error *error)
{
    RosterAim aim;
    if (!parse_rate("--matchups", text, &aims->goal, &aim, error))
        return false;
    /* A pairing is seen from both its sides, so the narrower half of the band decides. */
    double half = MIN(0.5 - aim.low, aim.high - 0.5);
    if (fabs(aim.low + aim.high - 1) > 1e-9)
        aim = (RosterAim){true, 0.5 - half, 0.5 + half, half > 0 ? aim.slack : aims->goal.tolerance};
    for (size_t cell = 0; cell < count * count; cell++)
        if (cell / count != cell % count)
            aims->pairs[cell] = aim;
    return true;
}

typedef struct {
    RosterAims *aims;
    const Roster *roster;
    bool *listed; /* [count][count] */
    size_t rows;
} MatrixReading;

/* A pairing may be listed from both sides, and then the two rows must agree. */
static bool add_wish(void *context, const Record *row, size_t i, size_t j, RosterAim wish, Error *error)
{
    MatrixReading *reading = context;
    size_t count = roster_count(reading->roster);
    RosterAim aim = close_ends(wish), *pairs = reading->aims->pairs;
    if (reading->listed[i * count + j]) {
        RosterAim earlier = pairs[i * count + j];
        if (MAX(fabs(earlier.low - aim.low), fabs(earlier.high - aim.high)) > MAX(aim.slack, ROUNDED_PERCENT))
            return fail_at(row, error, "%s cannot win %g against %s, since an earlier row makes that %g",
                           reading->roster->names.items[i], (aim.low + aim.high) / 2, reading->roster->names.items[j],
                           (earlier.low + earlier.high) / 2);
        aim = (RosterAim){true, (aim.low + earlier.low) / 2, (aim.high + earlier.high) / 2, aim.slack};
    }
    pairs[i * count + j] = aim;
    pairs[j * count + i] = (RosterAim){true, 1 - aim.high, 1 - aim.low, aim.slack};
    reading->listed[i * count + j] = reading->listed[j * count + i] = true;
    reading->rows++;
    return true;
}

static bool read_matrix(RosterAims *aims, const Roster *roster, const char *path, const Notes *warnings, Error *error)
{
    size_t count = roster_count(roster);
    MatrixReading reading = {aims, roster, .listed = NEW(bool, count *count, error)};
    bool ok = reading.listed && win_matrix_read(&aims->goal, roster, path, warnings, add_wish, &reading, error) &&
              (reading.rows > 0 || fail(error, "%s: the matrix lists no pairing of two characters", path));
    free(reading.listed);
    return ok;
}

static bool load_pairs(RosterAims *aims, const RosterProblem *problem, const SearchOptions *options,
                       const Notes *warnings, Error *error)
{
    const char *flag = options->matrix ? "--matrix" : "--matchups";
    size_t count = problem->count;
    if (problem->team > 1)
        return fail_usage(error, "%s is for one against one; with --team, use --overall", flag);
    if (count > MATCHUP_ROSTER_MAX)
        return fail_usage(error, "%s takes at most %d characters, and the roster has %zu; use --overall", flag,
                          MATCHUP_ROSTER_MAX, count);
    return (aims->pairs = NEW(RosterAim, count * count, error)) &&
           (!options->matchups || set_matchups(aims, count, options->matchups, error)) &&
           (!options->matrix || read_matrix(aims, &problem->roster, options->matrix, warnings, error));
}

static bool load_targets(RosterAims *aims, const RosterProblem *problem, const SearchOptions *options, Error *error)
{
    Goal *goal = &aims->goal;
    const TextList none = {0};
    if (options->maximize.count || options->minimize.count)
        return fail_usage(error, "a roster's win rates go with --target, but not with --maximize or --minimize");
    if (!goal_add_flags(goal, &options->targets, &none, &none, error))
        return false;
    if (header_find(&goal->names, "win") != NO_COLUMN)
        return fail_usage(error, "for win rates give --overall, --matchups or --matrix, and not --target");
    if ((aims->win = goal_count(goal)) >= ROSTER_OUTCOMES_MAX)
        return fail_usage(error, "a roster takes at most %d targets", ROSTER_OUTCOMES_MAX - 1);
    aims->outcome_count = aims->win + 1;
    for (size_t k = 0; k < aims->win; k++) {
        const GameOutcome *own =
            problem->game ? simulation_outcome(problem->game->simulation, goal_name(goal, k)) : NULL;
        if (own && !isnan(own->fair) && goal->outcomes[k].need == NEED_AIMED)
            return fail_usage(error, "%s belongs to one side; for fairness give --overall or --matchups", own->name);
        if (own && !goal_add_default(goal, own->name, own->scale, NAN, error))
            return false;
    }
    if (!goal_add_default(goal, "win", 1, 0.5, error) || !goal_add_within(goal, &options->within, error) ||
        !goal_read(goal, problem->contexts, aims->wishes, aims->allowances, error))
        return false;
    if (!isnan(aims->allowances[aims->win])) {
        goal->tolerance = aims->allowances[aims->win];
        goal->tolerance_given = true;
    }
    return true;
}

bool roster_aims_load(RosterAims *aims, const RosterProblem *problem, const Tool *tool, const SearchOptions *options,
                      Error *error)
{
    Goal *goal = &aims->goal;
    bool pairwise = options->matchups || options->matrix;
    goal->warnings = &tool->warnings;
    goal->tolerance_given = tool_given(tool, "tolerance");
    double tolerance = goal->tolerance = goal->tolerance_given ? options->tolerance : USUAL_TOLERANCE;
    if (!load_targets(aims, problem, options, error))
        return false;
    for (size_t k = 0; k < aims->win; k++) {
        const Aim *wish = &aims->wishes[k];
        aims->targets[k] = (RosterAim){aim_has_target(wish), wish->low, wish->high, NAN};
        if (isnan(aims->allowances[k]))
            aims->allowances[k] = tolerance;
    }
    return (!pairwise || load_pairs(aims, problem, options, &tool->warnings, error)) &&
           ((pairwise && !options->overall) ||
            parse_rate("--overall", options->overall ? options->overall : "0.5", goal, &aims->overall, error));
}

void roster_aims_settle(RosterAims *aims, const double *outcomes, size_t count)
{
    for (size_t k = 0; count > 0 && k < aims->win; k++) {
        Aim *wish = &aims->wishes[k];
        if (!aims->targets[k].wanted || !isnan(aims->targets[k].slack))
            continue;
        if (wish->scale == 0)
            wish->scale = goal_scale(wish, outcomes + k, count, aims->outcome_count);
        aims->targets[k].slack = aims->allowances[k] * wish->scale;
    }
}

void roster_aims_free(RosterAims *aims)
{
    goal_free(&aims->goal);
    free(aims->pairs);
}
