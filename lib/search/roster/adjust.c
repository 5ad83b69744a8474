#include "search/roster/adjust.h"

#include <string.h>

#include "base/memory.h"
#include "num/exp.h"

enum { SWEEPS = 12, GRID = 8, REFINEMENTS = 10, RETREATS = 6, REPAIR_TRIES = 4000 };
/* The cost of moving a value over its whole range. It only chooses among fixes that are about as good. */
static const double SIZE_COST = 1;
/* Two characters must stay this share of the distance apart that either had to its nearest neighbour. */
static const double APART = 0.5;
/* Below this cost of the misses, moving two values at once has nothing to gain. */
static const double SETTLED = 0.05;
static const double LEAST_GAIN = 1e-4;

/* ---- Staying distinct. ---- */

static double squared_distance(const RosterProblem *problem, const double *a, const double *b, double enough)
{
    double squares = 0;
    for (size_t p = 0; p < problem->width && squares < enough; p++)
        squares += problem->parameters.items[p].kind == PARAMETER_CHOICE ? a[p] != b[p] : (a[p] - b[p]) * (a[p] - b[p]);
    return squares;
}

static void locate(const RosterProblem *problem, const double *values, double *positions)
{
    for (size_t p = 0; p < problem->width; p++)
        positions[p] = roster_position(&problem->parameters.items[p], values[p]);
}

static uint64_t kind_of(const RosterProblem *problem, size_t character)
{
    uint64_t hash = 0;
    for (Column column = 1; column < header_count(&problem->roster.columns); column++) {
        bool in_space = false;
        for (size_t p = 0; p < problem->width; p++)
            in_space |= problem->columns[p] == column;
        const char *cell = roster_cell(&problem->roster, character, column);
        hash = in_space ? hash_number(hash, *cell == '\0') : hash_text(hash, cell);
    }
    return hash;
}

bool adjuster_open(Adjuster *adjuster, const RosterProblem *problem, const MatchHistory *history, Error *error)
{
    size_t count = problem->count, width = problem->width;
    *adjuster = (Adjuster){.problem = problem, .history = history};
    if (!(adjuster->positions = NEW(double, count *width, error)) || !(adjuster->room = NEW(double, count, error)) ||
        !(adjuster->kinds = NEW(uint64_t, count, error)))
        return false;
    for (size_t i = 0; i < count; i++) {
        locate(problem, problem->today + i * problem->stride, adjuster->positions + i * width);
        adjuster->kinds[i] = kind_of(problem, i);
    }
    /* A single number, such as a level, is not what tells characters apart. */
    for (size_t i = 0; width > 1 && i < count; i++) {
        double least = INFINITY;
        for (size_t j = 0; j < count; j++)
            if (j != i)
                least = fmin(least, squared_distance(problem, adjuster->positions + i * width,
                                                     adjuster->positions + j * width, least));
        adjuster->room[i] = APART * APART * least;
    }
    return true;
}

void adjuster_free(Adjuster *adjuster)
{
    free(adjuster->positions);
    free(adjuster->room);
    free(adjuster->kinds);
    free(adjuster->scratch);
}

static bool stays_distinct(const Adjuster *adjuster, size_t character, const double *positions)
{
    const RosterProblem *problem = adjuster->problem;
    for (size_t j = 0; adjuster->room[character] > 0 && j < problem->count; j++) {
        double room = MIN(adjuster->room[character], adjuster->room[j]);
        if (j != character && adjuster->kinds[j] == adjuster->kinds[character] &&
            squared_distance(problem, positions, adjuster->positions + j * problem->width, room) < room)
            return false;
    }
    return true;
}

static bool allows(const Adjuster *adjuster, size_t character, const double *values, const double *positions)
{
    const RosterProblem *problem = adjuster->problem;
    size_t changes = 0;
    for (size_t p = 0; p < problem->width; p++)
        changes += values[p] != problem->today[character * problem->stride + p];
    return changes <= problem->max_changes && constraints_violation(&problem->constraints, values) == 0 &&
           stays_distinct(adjuster, character, positions) &&
           !match_history_suspects(adjuster->history, character, values);
}

bool adjuster_allows(const Adjuster *adjuster, size_t character, const double *values)
{
    double positions[ROSTER_PARAMETERS_MAX];
    locate(adjuster->problem, values, positions);
    return allows(adjuster, character, values, positions);
}

void adjuster_place(Adjuster *adjuster, size_t character, const double *values)
{
    locate(adjuster->problem, values, adjuster->positions + character * adjuster->problem->width);
}

/* ---- The cost of a character's values. ---- */

static double change_cost(const Adjuster *adjuster, size_t p, double position, double today)
{
    double size = adjuster->problem->parameters.items[p].kind == PARAMETER_CHOICE ? 1 : fabs(position - today);
    return position != today ? adjuster->change_cost + SIZE_COST * size : 0;
}

double adjuster_change_cost(const Adjuster *adjuster, size_t character, const double *values)
{
    const RosterProblem *problem = adjuster->problem;
    double positions[ROSTER_PARAMETERS_MAX], today[ROSTER_PARAMETERS_MAX], cost = 0;
    locate(problem, values, positions);
    locate(problem, problem->today + character * problem->stride, today);
    for (size_t p = 0; p < problem->width; p++)
        cost += change_cost(adjuster, p, positions[p], today[p]);
    return cost;
}

Demand target_demand(const RosterModel *model, RosterAim aim, size_t character, size_t group)
{
    double seats = (double)(SIDES * model->problem->team),
           base = seats * roster_model_strength(model, character, group);
    return (Demand){model, ANY_OPPONENT, group, base, seats, zone_of(model, aim)};
}

double demand_odds(const Demand *demand, size_t character, const double *values)
{
    return demand->base +
           demand->gain * roster_model_worth(demand->model, character, demand->opponent, demand->group, values);
}

typedef struct {
    double values[ROSTER_VALUES_MAX], positions[ROSTER_PARAMETERS_MAX];
    double cost, misses; /* the second is the demands' part of the first */
} Choice;

typedef struct {
    const Adjuster *adjuster;
    const RosterProblem *problem;
    size_t character, count;
    const Demand *demands;
    const double *centres, *today;
    double today_positions[ROSTER_PARAMETERS_MAX], low[ROSTER_PARAMETERS_MAX], high[ROSTER_PARAMETERS_MAX];
    double doubts[ROSTER_FEATURES_MAX]; /* the cost of a unit move's square */
    double *slopes, *curves;            /* [feature][demand], times the gain */
    double *rest;                       /* [demand]: the prediction without the parameter that is moving */
} Tuning;

static bool is_choice(const Tuning *tuning, size_t p)
{
    return tuning->problem->parameters.items[p].kind == PARAMETER_CHOICE;
}

static double worth(const Tuning *tuning, size_t k, size_t p, double position)
{
    size_t feature = tuning->problem->features[p], count = tuning->count;
    double centre = tuning->centres[p];
    if (is_choice(tuning, p))
        return tuning->slopes[(feature + (size_t)position) * count + k] -
               tuning->slopes[(feature + (size_t)centre) * count + k];
    return (position - centre) *
           (tuning->slopes[feature * count + k] + tuning->curves[feature * count + k] * (position + centre - 1));
}

static double move_cost(const Tuning *tuning, size_t p, double position)
{
    size_t feature = tuning->problem->features[p];
    double step = position - tuning->centres[p];
    if (is_choice(tuning, p)) {
        feature += (size_t)position;
        step = step != 0;
    }
    return change_cost(tuning->adjuster, p, position, tuning->today_positions[p]) +
           tuning->doubts[feature] * step * step;
}

/* Fills `rest` with the predictions less parameter `moving`, and returns the cost of the other parameters' moves. */
static double hold_others(Tuning *tuning, const Choice *choice, size_t moving)
{
    double cost = 0;
    for (size_t k = 0; k < tuning->count; k++)
        tuning->rest[k] = tuning->demands[k].base;
    for (size_t p = 0; p < tuning->problem->width; p++) {
        if (p == moving)
            continue;
        cost += move_cost(tuning, p, choice->positions[p]);
        for (size_t k = 0; choice->positions[p] != tuning->centres[p] && k < tuning->count; k++)
            tuning->rest[k] += worth(tuning, k, p, choice->positions[p]);
    }
    return cost;
}

static double misses_at(const Tuning *tuning, size_t p, double position)
{
    double squares = 0;
    for (size_t k = 0; k < tuning->count; k++) {
        double miss = zone_miss(tuning->demands[k].zone, tuning->rest[k] + worth(tuning, k, p, position));
        squares += miss * miss;
    }
    return squares;
}

static double cost_at(const Tuning *tuning, size_t p, double position)
{
    return misses_at(tuning, p, position) + move_cost(tuning, p, position);
}

static bool is_allowed(const Tuning *tuning, const Choice *choice)
{
    return allows(tuning->adjuster, tuning->character, choice->values, choice->positions);
}

/* ---- Moves. ---- */

static void set_value(const Tuning *tuning, Choice *choice, size_t p, double value)
{
    choice->values[p] = value;
    choice->positions[p] = roster_position(&tuning->problem->parameters.items[p], value);
}

/* Makes `trial` with this value the best, if it is better and allowed. False only where it is better but forbidden. */
static bool try_value(const Tuning *tuning, Choice *trial, size_t p, double value, double others, Choice *best)
{
    set_value(tuning, trial, p, value);
    trial->misses = misses_at(tuning, p, trial->positions[p]);
    trial->cost = others + trial->misses + move_cost(tuning, p, trial->positions[p]);
    if (trial->cost > best->cost - LEAST_GAIN)
        return true;
    if (!is_allowed(tuning, trial))
        return false;
    *best = *trial;
    return true;
}

/* A coarse grid, and then ever finer looks to both sides of its best point. */
static double best_position(const Tuning *tuning, size_t p, double *least)
{
    double low = tuning->low[p], high = tuning->high[p], best = low, step = (high - low) / (double)GRID;
    *least = INFINITY;
    for (int look = -GRID; look <= 2 * REFINEMENTS; look++) {
        step /= look > 0 && look % 2 ? 2 : 1;
        double position = look <= 0 ? high + look * step : clamp(look % 2 ? best - step : best + step, low, high);
        double cost = cost_at(tuning, p, position);
        if (cost < *least) {
            *least = cost;
            best = position;
        }
    }
    return best;
}

static double rounded(const Tuning *tuning, size_t p, double value)
{
    return roster_round(tuning->problem, tuning->character, p, value);
}

/* Tries the best value of one parameter, with the others as in `from`. */
static void move_one(Tuning *tuning, const Choice *from, size_t p, Choice *best)
{
    const Parameter *parameter = &tuning->problem->parameters.items[p];
    if (tuning->low[p] >= tuning->high[p])
        return;
    Choice trial = *from;
    double others = hold_others(tuning, from, p), least, start = from->values[p];
    try_value(tuning, &trial, p, tuning->today[p], others, best);
    for (size_t i = 0; i < parameter->choices.count; i++)
        try_value(tuning, &trial, p, (double)i, others, best);
    double ideal = is_choice(tuning, p) ? NAN : roster_value_at(parameter, best_position(tuning, p, &least));
    if (isnan(ideal) || others + least > best->cost - LEAST_GAIN)
        return;
    bool allowed = try_value(tuning, &trial, p, rounded(tuning, p, ideal - parameter->step / 2), others, best);
    allowed &= try_value(tuning, &trial, p, rounded(tuning, p, ideal + parameter->step / 2), others, best);
    /* Where the ideal is forbidden, go as far towards it as is allowed. */
    for (int retreat = 0; !allowed && retreat < RETREATS; retreat++) {
        double middle = (start + ideal) / 2;
        *(try_value(tuning, &trial, p, rounded(tuning, p, middle), others, best) ? &start : &ideal) = middle;
    }
}

/* Sets one value and lets each other answer. That exchanges one change for another, slides along a constraint, and
 * follows a narrow valley where several demands pull apart. */
static void move_two(Tuning *tuning, size_t p, double value, Choice *best)
{
    Choice from = *best;
    if (value == from.values[p])
        return;
    set_value(tuning, &from, p, value);
    for (size_t q = 0; q < tuning->problem->width; q++)
        if (q != p)
            move_one(tuning, &from, q, best);
}

static void move_pairs(Tuning *tuning, Choice *best)
{
    static const double shifts[] = {0.1, -0.1, 0.03, -0.03, 0.01, -0.01};
    for (size_t p = 0; p < tuning->problem->width; p++) {
        const Parameter *parameter = &tuning->problem->parameters.items[p];
        move_two(tuning, p, tuning->today[p], best);
        if (best->misses < SETTLED || tuning->low[p] >= tuning->high[p])
            continue;
        for (size_t i = 0; i < parameter->choices.count; i++)
            move_two(tuning, p, (double)i, best);
        for (size_t i = 0; !is_choice(tuning, p) && i < COUNT_OF(shifts); i++) {
            double position = clamp(best->positions[p] + shifts[i], tuning->low[p], tuning->high[p]);
            move_two(tuning, p, rounded(tuning, p, roster_value_at(parameter, position)), best);
        }
    }
}

static void tabulate(Tuning *tuning)
{
    const RosterProblem *problem = tuning->problem;
    const Adjuster *adjuster = tuning->adjuster;
    size_t character = tuning->character;
    for (size_t feature = 0; feature < problem->feature_count; feature++)
        for (size_t k = 0; k < tuning->count; k++) {
            const Demand *demand = &tuning->demands[k];
            double gain = demand->gain, per_unit = gain / demand->zone.unit;
            tuning->slopes[feature * tuning->count + k] =
                gain * roster_model_slope(demand->model, character, demand->opponent, demand->group, feature);
            tuning->curves[feature * tuning->count + k] = gain * roster_model_curve(demand->model, feature);
            tuning->doubts[feature] += adjuster->caution * per_unit * per_unit *
                                       roster_model_slope_variance(demand->model, character, feature);
        }
    locate(problem, tuning->today, tuning->today_positions);
    for (size_t p = 0; p < problem->width; p++) {
        const Parameter *parameter = &problem->parameters.items[p],
                        *range = &problem->ranges[character * problem->width + p];
        double low = roster_position(parameter, range->min), high = roster_position(parameter, range->max);
        double stride = is_choice(tuning, p) ? INFINITY : adjuster->stride,
               centre = clamp(tuning->centres[p], low, high);
        tuning->low[p] = MAX(low, centre - stride);
        tuning->high[p] = MIN(high, centre + stride);
    }
}

static Choice choice_of(Tuning *tuning, const double *values)
{
    Choice choice = {0};
    memcpy(choice.values, values, tuning->problem->stride * sizeof *values);
    locate(tuning->problem, values, choice.positions);
    choice.cost = hold_others(tuning, &choice, 0) + cost_at(tuning, 0, choice.positions[0]);
    choice.misses = misses_at(tuning, 0, choice.positions[0]);
    return choice;
}

static void descend(Tuning *tuning, Choice *best)
{
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        Choice from = *best;
        for (size_t p = 0; p < tuning->problem->width; p++)
            move_one(tuning, &from, p, best);
        if (best->cost == from.cost)
            move_pairs(tuning, best);
        if (best->cost == from.cost)
            break;
    }
}

bool adjust_character(Adjuster *adjuster, size_t character, const Demand *demands, size_t count, double *values,
                      Error *error)
{
    const RosterProblem *problem = adjuster->problem;
    size_t cells = count * problem->feature_count;
    if (!GROW(adjuster->scratch, adjuster->scratch_capacity, 2 * cells + count, error))
        return false;
    Tuning tuning = {adjuster,
                     problem,
                     character,
                     count,
                     demands,
                     demands->model->centres + character * problem->width,
                     problem->today + character * problem->stride,
                     .slopes = adjuster->scratch,
                     .curves = adjuster->scratch + cells,
                     .rest = adjuster->scratch + 2 * cells};
    tabulate(&tuning);
    if (match_history_suspects(adjuster->history, character, values))
        match_history_nearest_valid(adjuster->history, character, values);
    Choice best = choice_of(&tuning, values), afresh = choice_of(&tuning, tuning.today);
    bool moved = squared_distance(problem, best.positions, afresh.positions, INFINITY) > 0;
    if (!is_allowed(&tuning, &best))
        best.cost = INFINITY;
    descend(&tuning, &best);
    if (moved) {
        if (!is_allowed(&tuning, &afresh))
            afresh.cost = INFINITY;
        descend(&tuning, &afresh);
        if (afresh.cost < best.cost || isinf(best.cost))
            best = isinf(afresh.cost) ? best : afresh;
    }
    memcpy(values, best.values, problem->width * sizeof *values);
    adjuster_place(adjuster, character, values);
    return true;
}

bool adjust_to_constraints(const RosterProblem *problem, size_t character, double *values, Error *error)
{
    const double *today = problem->today + character * problem->stride;
    double violation = constraints_violation(&problem->constraints, values);
    Random random = random_stream(0, character);
    /* A random walk that takes any step which does not widen the breach, in steps that grow. */
    for (int try = 0; violation > 0 && try < REPAIR_TRIES; try++) {
        size_t p = random_below(&random, problem->width), changes = 0;
        const Parameter *parameter = &problem->parameters.items[p];
        double before = values[p], spread = 0.02 + (double)try / (double)REPAIR_TRIES;
        double position = parameter->kind == PARAMETER_CHOICE
                              ? (double)random_below(&random, parameter->choices.count)
                              : roster_position(parameter, before) + spread * random_normal(&random);
        values[p] = random_chance(&random, 0.1)
                        ? today[p]
                        : roster_round(problem, character, p, roster_value_at(parameter, position));
        for (size_t q = 0; q < problem->width; q++)
            changes += values[q] != today[q];
        double now = changes > problem->max_changes ? INFINITY : constraints_violation(&problem->constraints, values);
        if (now <= violation)
            violation = now;
        else
            values[p] = before;
    }
    return violation == 0 ||
           fail_at(&problem->roster.table.rows[character], error, "%s breaks the constraint '%.200s', and %s",
                   problem->roster.names.items[character], constraints_first_broken(&problem->constraints, today),
                   problem->locked[character] ? "is locked" : "no allowed change was found that mends it");
}
