#include "search/roster/climb.h"

#include <string.h>

#include "num/exp.h"

/* A climb gives each character so many turns, of so many moves. */
enum { SWEEPS = 5, MOVES = 12, SCATTER_TRIES = 50 };
/* A move starts from values that were played, or sets a value back to today's, with these chances. Otherwise a value
 * moves by between these many log odds, and at most by this share of its range. */
static const double RECALL_CHANCE = 0.2, TODAY_CHANCE = 0.15, LEAST_MOVE = 0.1, MOST_MOVE = 1.5, WIDEST = 0.25;
/* Scattering moves each value with this chance, and may change a strength by this much in log odds. */
static const double SCATTER_CHANCE = 0.4, SCATTER_SHIFT = 0.4;
/* In units of a zone: how far inside it the climb aims, since the best of many rosters has been lucky; and how near to
 * that an exploring climb tries to come. */
static const double MARGIN = 0.5, NEAR = 0.6;
/* By how many standard deviations a prediction is taken to err, at the start of the search and at its end. */
static const double FIRST_PESSIMISM = 0.3, LAST_PESSIMISM = 2.3;
/* What doubt costs an exploring climb, likewise. 1 gives the plain probability, and less explores more. */
static const double FIRST_CAUTION = 0.2, LAST_CAUTION = 1.7;
/* Few rosters meet the aims of a game with breakpoints, so a change costs only this share of what it does elsewhere. */
static const double CHANGE_SHARE = 0.3;

static const RosterModel *win_model(const RosterClimb *climb)
{
    return &climb->models[climb->aims->win];
}

static double *values_of(const RosterClimb *climb, size_t character)
{
    return climb->roster + character * climb->adjuster->problem->stride;
}

static Matchup matchup_of(const RosterClimb *climb, size_t i, const double *values, size_t j, size_t group)
{
    return (Matchup){{i, j}, group, {values, values_of(climb, j)}};
}

/* ---- Costs. ---- */

static Zone inner_zone(const RosterClimb *climb, RosterAim aim)
{
    Zone zone = zone_of(win_model(climb), aim);
    double margin = MIN(MARGIN * zone.unit, (zone.high - zone.low) / 2);
    return (Zone){zone.low + margin, zone.high - margin, zone.unit, zone.room + margin};
}

static double miss_cost(const RosterClimb *climb, Zone zone, double odds, double variance)
{
    double late = climb->progress * climb->progress;
    if (!climb->explores) {
        double error = (FIRST_PESSIMISM + (LAST_PESSIMISM - FIRST_PESSIMISM) * late) * sqrt(variance);
        double worst = MAX(zone_miss(zone, odds + error), -zone_miss(zone, odds - error));
        return worst * worst;
    }
    /* With a caution of 1, this is minus twice the log of the expected exp(-miss^2 / 2 NEAR^2). */
    double caution = FIRST_CAUTION + (LAST_CAUTION - FIRST_CAUTION) * late * climb->progress;
    double miss = zone_miss(zone, odds) / NEAR, doubt = 1 + variance / (zone.unit * zone.unit * NEAR * NEAR);
    return miss * miss / doubt + caution * portable_log(doubt);
}

/* What one character's values cost. */
typedef struct {
    double pairings, own; /* the first is shared with its opponents */
    bool misses;          /* some aim is expected to be missed */
} CharacterCost;

static void add_cost(const RosterClimb *climb, Zone zone, double odds, double variance, double *sum, bool *misses)
{
    *sum += miss_cost(climb, zone, odds, variance);
    *misses |= zone_fails(zone, odds);
}

/* It stops once the sum is past `enough`. */
static CharacterCost character_cost(const RosterClimb *climb, size_t i, const double *values, double enough)
{
    const RosterAims *aims = climb->aims;
    size_t count = climb->adjuster->problem->count;
    CharacterCost cost = {.own = CHANGE_SHARE * adjuster_change_cost(climb->adjuster, i, values)};
    for (size_t group = 0; group < roster_group_count(climb->adjuster->problem); group++) {
        double rate = 0, variance;
        for (size_t j = 0; j < count && cost.pairings + cost.own < enough; j++) {
            RosterAim aim = aims->pairs[i * count + j];
            if (j == i || !(aim.wanted || aims->overall.wanted))
                continue;
            double odds = matchups_predict(climb->matchups, matchup_of(climb, i, values, j, group), &variance);
            rate += logistic_chance(odds) / (double)(count - 1);
            if (aim.wanted)
                add_cost(climb, inner_zone(climb, aim), odds, variance, &cost.pairings, &cost.misses);
        }
        if (aims->overall.wanted)
            add_cost(climb, inner_zone(climb, aims->overall), roster_model_link(win_model(climb), rate), 0, &cost.own,
                     &cost.misses);
        for (size_t k = 0; k < aims->win; k++)
            if (aims->targets[k].wanted) {
                Demand demand = target_demand(&climb->models[k], aims->targets[k], i, group);
                add_cost(climb, demand.zone, demand_odds(&demand, i, values), 0, &cost.own, &cost.misses);
            }
    }
    return cost;
}

bool climb_misses(const RosterClimb *climb, size_t character)
{
    return character_cost(climb, character, values_of(climb, character), INFINITY).misses;
}

double climb_start(RosterClimb *climb, double *roster)
{
    Adjuster *adjuster = climb->adjuster;
    double sum = 0;
    climb->roster = roster;
    for (size_t i = 0; i < climb->adjuster->problem->count; i++) {
        if (match_history_suspects(adjuster->history, i, values_of(climb, i)))
            match_history_nearest_valid(adjuster->history, i, values_of(climb, i));
        adjuster_place(adjuster, i, values_of(climb, i));
    }
    for (size_t i = 0; i < climb->adjuster->problem->count; i++) {
        CharacterCost cost = character_cost(climb, i, values_of(climb, i), INFINITY);
        sum += cost.pairings / 2 + cost.own;
    }
    return sum;
}

/* ---- Moves. ---- */

static bool may_change(const RosterProblem *problem, size_t character, size_t p)
{
    const Parameter *range = &problem->ranges[character * problem->width + p];
    return range->max > range->min;
}

/* A random one that the character may change, or NO_NAME. */
static size_t draw_parameter(RosterClimb *climb, size_t character)
{
    size_t chosen = NO_NAME, open = 0;
    for (size_t p = 0; p < climb->adjuster->problem->width; p++)
        if (may_change(climb->adjuster->problem, character, p) && random_below(&climb->random, ++open) == 0)
            chosen = p;
    return chosen;
}

static double slope_of(const RosterClimb *climb, size_t character, size_t p)
{
    const RosterProblem *problem = climb->adjuster->problem;
    return problem->parameters.items[p].kind == PARAMETER_CHOICE
               ? 0
               : roster_model_slope(win_model(climb), character, ANY_OPPONENT, 0, problem->features[p]);
}

/* The share of a parameter's range that is worth these log odds. */
static double spread_of(const RosterClimb *climb, size_t character, size_t p, double odds)
{
    return odds / MAX(fabs(slope_of(climb, character, p)), odds / WIDEST);
}

static void move_value(RosterClimb *climb, size_t character, double *values)
{
    const RosterProblem *problem = climb->adjuster->problem;
    size_t p = draw_parameter(climb, character);
    double odds = LEAST_MOVE * portable_pow(MOST_MOVE / LEAST_MOVE, random_unit(&climb->random));
    double spread = spread_of(climb, character, p, odds);
    values[p] = random_chance(&climb->random, TODAY_CHANCE)
                    ? problem->today[character * problem->stride + p]
                    : roster_vary(problem, character, p, values[p], spread, &climb->random);
}

/* Moves a random value so that the character is on the whole neither too strong nor too weak for its pairings. */
static void restore_strength(RosterClimb *climb, size_t i, double *values)
{
    const RosterProblem *problem = climb->adjuster->problem;
    size_t p = draw_parameter(climb, i), pairings = 0;
    double excess = 0, slope = slope_of(climb, i, p);
    for (size_t j = 0; slope != 0 && j < problem->count; j++) {
        RosterAim aim = climb->aims->pairs[i * problem->count + j];
        for (size_t group = 0; aim.wanted && group < roster_group_count(problem); group++, pairings++) {
            Zone zone = inner_zone(climb, aim);
            excess += zone.unit *
                      zone_miss(zone, matchups_predict(climb->matchups, matchup_of(climb, i, values, j, group), NULL));
        }
    }
    if (excess == 0)
        return;
    const Parameter *parameter = &problem->parameters.items[p];
    double position = roster_position(parameter, values[p]) - clamp(excess / (double)pairings / slope, -WIDEST, WIDEST);
    values[p] = roster_round(problem, i, p, roster_value_at(parameter, position));
}

static void improve_character(RosterClimb *climb, size_t i)
{
    Adjuster *adjuster = climb->adjuster;
    size_t bytes = climb->adjuster->problem->stride * sizeof(double);
    double *best = values_of(climb, i), values[ROSTER_VALUES_MAX];
    CharacterCost cost = character_cost(climb, i, best, INFINITY);
    double least = adjuster_allows(adjuster, i, best) ? cost.pairings + cost.own : INFINITY;
    for (size_t move = 0; move < MOVES; move++) {
        memcpy(values, best, bytes);
        if (random_chance(&climb->random, RECALL_CHANCE))
            matchups_recall(climb->matchups, i, &climb->random, values);
        else
            for (size_t left = random_below(&climb->random, 3); left > 0; left--)
                move_value(climb, i, values);
        restore_strength(climb, i, values);
        if (memcmp(values, best, bytes) == 0 || !adjuster_allows(adjuster, i, values))
            continue;
        cost = character_cost(climb, i, values, least);
        if (cost.pairings + cost.own < least) {
            least = cost.pairings + cost.own;
            memcpy(best, values, bytes);
        }
    }
    adjuster_place(adjuster, i, best);
}

void climb_improve(RosterClimb *climb)
{
    size_t count = climb->adjuster->problem->count, first = random_below(&climb->random, count);
    for (size_t turn = first; turn < first + SWEEPS * count; turn++)
        if (draw_parameter(climb, turn % count) != NO_NAME)
            improve_character(climb, turn % count);
}

static bool scatter_character(RosterClimb *climb, size_t i)
{
    const RosterProblem *problem = climb->adjuster->problem;
    double values[ROSTER_VALUES_MAX], *now = values_of(climb, i);
    memcpy(values, now, problem->stride * sizeof *values);
    for (size_t p = 0; p < problem->width; p++)
        if (random_chance(&climb->random, SCATTER_CHANCE) && may_change(problem, i, p))
            values[p] = roster_vary(problem, i, p, values[p], spread_of(climb, i, p, MOST_MOVE), &climb->random);
    restore_strength(climb, i, values);
    double shift = roster_model_worth(win_model(climb), i, ANY_OPPONENT, 0, values) -
                   roster_model_worth(win_model(climb), i, ANY_OPPONENT, 0, now);
    if (fabs(shift) >= SCATTER_SHIFT || !adjuster_allows(climb->adjuster, i, values))
        return false;
    memcpy(now, values, problem->stride * sizeof *values);
    adjuster_place(climb->adjuster, i, now);
    return true;
}

void climb_scatter(RosterClimb *climb, size_t character)
{
    for (int try = 0; try < SCATTER_TRIES && draw_parameter(climb, character) != NO_NAME; try++)
        if (scatter_character(climb, character))
            break;
}
