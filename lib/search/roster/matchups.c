#include "search/roster/matchups.h"

#include <string.h>

#include "base/memory.h"
#include "num/adam.h"
#include "num/dense.h"
#include "num/exp.h"

/* A process keeps the points that were played most, and none with too few matches for their log odds to mean much. */
enum { POINTS_MAX = 160, SPARE_MAX = 32, LEAST_MATCHES = 6, POSITIONS_MAX = SIDES * ROSTER_PARAMETERS_MAX };
/* Of log odds. */
static const double LEVEL_VARIANCE = 0.1, STEP_VARIANCE = 0.5;
/* How far a slope may be from the smooth model's, as a share of it. None is taken to be flatter than LEAST_SLOPE. */
static const double DEVIATION = 0.35, LEAST_SLOPE = 2.5;
/* The prior of a roughness: the variance that a move adds for each unit of log odds that it is worth, and the sd of
 * the terms of its logarithm. */
static const double USUAL_ROUGHNESS = 0.02, TERM_SD = 1.5;
/* The smallest move may cross a step, so two values that differ at all lie this much farther apart. */
static const double LEAST_DISTANCE = 0.03;
/* Each fit goes on from the last one's terms. */
static const double LEARNING_RATE = 0.2;
enum { LEARNING_STEPS = 4 };

/* A point has the positions of the character that comes first in the roster, and then the other's. The arrays have room
 * for `size` points; for those beyond `count`, the factor is the identity. */
struct MatchupProcess {
    size_t characters[SIDES], group;
    size_t count, size, width;
    double *points;             /* [size][2 width]; it owns the block that holds the other arrays too */
    double *residuals, *noises; /* of the log odds, from the smooth model's */
    double *factor, *weights;   /* the Cholesky factor of the covariance, and the residuals solved by the covariance */
    double *centre, *slopes, *roughness; /* [2 width] */
};

static size_t process_count(const Matchups *matchups)
{
    const RosterProblem *problem = matchups->model->problem;
    return problem->count * (problem->count - 1) / 2 * roster_group_count(problem);
}

static size_t process_index(const RosterProblem *problem, size_t i, size_t j, size_t group)
{
    return roster_pair_index(i, j) * roster_group_count(problem) + group;
}

static double *point_at(const MatchupProcess *process, size_t index)
{
    return process->points + index * SIDES * process->width;
}

static void values_at(const RosterProblem *problem, size_t character, const double *positions, double *values)
{
    for (size_t p = 0; p < problem->width; p++)
        values[p] = roster_round(problem, character, p, roster_value_at(&problem->parameters.items[p], positions[p]));
}

/* ---- The covariance. ---- */

/* Any two values of a choice, which has a slope of 0, lie 1 apart. */
static double distance(const MatchupProcess *process, const double *a, const double *b, size_t d)
{
    return a[d] == b[d] ? 0 : process->slopes[d] > 0 ? fabs(a[d] - b[d]) + LEAST_DISTANCE : 1;
}

static double step_covariance(const MatchupProcess *process, const double *a, const double *b)
{
    double sum = 0;
    for (size_t d = 0; d < SIDES * process->width; d++)
        sum += process->roughness[d] * distance(process, a, b, d);
    return STEP_VARIANCE * fast_exp_minus(sum);
}

/* With each of the first `count` points. Returns the point's own variance. */
static double covariances(const MatchupProcess *process, const double *point, size_t count, double *row)
{
    size_t dimensions = SIDES * process->width;
    double tilt[POSITIONS_MAX];
    for (size_t d = 0; d < dimensions; d++) {
        double sd = DEVIATION * process->slopes[d];
        tilt[d] = sd * sd * (point[d] - process->centre[d]);
    }
    double level = LEVEL_VARIANCE - dense_dot(tilt, process->centre, dimensions);
    for (size_t k = 0; k < count; k++)
        row[k] = level + dense_dot(tilt, point_at(process, k), dimensions) +
                 step_covariance(process, point, point_at(process, k));
    return level + dense_dot(tilt, point, dimensions) + STEP_VARIANCE;
}

static void solve_weights(MatchupProcess *process)
{
    memcpy(process->weights, process->residuals, process->size * sizeof *process->weights);
    dense_solve_lower(process->factor, process->size, process->weights);
    dense_solve_upper(process->factor, process->size, process->weights);
}

/* The three terms of a dimension's roughness. */
static void find_terms(const MatchupProcess *process, size_t count, size_t d, size_t *terms)
{
    size_t width = process->width, seat = d / width;
    terms[0] = d % width;
    terms[1] = (1 + process->characters[seat]) * width + d % width;
    terms[2] = (1 + count + process->characters[1 - seat]) * width + d % width;
}

static void factor(const Matchups *matchups, MatchupProcess *process)
{
    size_t size = process->size, terms[3];
    for (size_t d = 0; d < SIDES * process->width; d++) {
        find_terms(process, matchups->model->problem->count, d, terms);
        process->roughness[d] =
            USUAL_ROUGHNESS / (2 * STEP_VARIANCE) * MAX(process->slopes[d], LEAST_SLOPE) *
            portable_exp(matchups->terms[terms[0]] + matchups->terms[terms[1]] + matchups->terms[terms[2]]);
    }
    memset(process->factor, 0, size * size * sizeof *process->factor);
    for (size_t k = 0; k < size; k++) {
        double *row = process->factor + k * size;
        row[k] = k < process->count ? covariances(process, point_at(process, k), k, row) + process->noises[k] : 1;
    }
    dense_factor(process->factor, size, 1e-9);
    solve_weights(process);
}

/* ---- The points. ---- */

/* The matches of one pairing and group with the same values. */
typedef struct {
    uint64_t key;
    size_t process, match; /* the latest of them */
    double matches, wins;  /* of the character that comes first in the roster */
} Replicates;

static int compare_keys(const void *a, const void *b)
{
    const Replicates *x = a, *y = b;
    return x->key != y->key ? (x->key > y->key) - (x->key < y->key) : (x->match > y->match) - (x->match < y->match);
}

/* By process, and then those with the most matches first. */
static int compare_worth(const void *a, const void *b)
{
    const Replicates *x = a, *y = b;
    if (x->process != y->process)
        return x->process < y->process ? -1 : 1;
    return x->matches != y->matches ? (x->matches < y->matches) - (x->matches > y->matches)
                                    : (x->match < y->match) - (x->match > y->match);
}

/* The seat of the character that comes first in the roster, or of the other. */
static size_t seat_of(const MatchHistory *history, size_t match, size_t place)
{
    return match * SIDES + (place ^ (history->characters[match * SIDES] > history->characters[match * SIDES + 1]));
}

/* Returns how many of the list are left. */
static size_t pool_matches(const RosterModel *model, const MatchHistory *history, Replicates *list)
{
    size_t width = model->problem->width, kept = 0;
    for (size_t match = 0; match < history->count; match++) {
        const uint16_t *characters = history->characters + match * SIDES;
        size_t process = process_index(model->problem, characters[0], characters[1], history->groups[match]);
        double win = history->outcomes[match * history->outcome_count + model->outcome];
        uint64_t key = hash_number(0, process);
        for (size_t place = 0; place < SIDES; place++)
            key = hash_bytes(key, history->positions + seat_of(history, match, place) * width, width * sizeof(float));
        list[match] = (Replicates){key, process, match, 1, characters[0] < characters[1] ? win : 1 - win};
    }
    qsort(list, history->count, sizeof *list, compare_keys);
    for (size_t k = 0; k < history->count; k++) {
        if (k + 1 < history->count && list[k + 1].key == list[k].key) {
            list[k + 1].matches += list[k].matches;
            list[k + 1].wins += list[k].wins;
        } else if (list[k].matches >= (double)LEAST_MATCHES) {
            list[kept++] = list[k];
        }
    }
    qsort(list, kept, sizeof *list, compare_worth);
    return kept;
}

static bool open_process(const RosterModel *model, MatchupProcess *process, size_t size, Error *error)
{
    const RosterProblem *problem = model->problem;
    size_t width = problem->width, dimensions = SIDES * width;
    free(process->points);
    process->points = NULL;
    process->count = 0;
    process->size = size;
    process->width = width;
    const DenseArray arrays[] = {
        {&process->points, size * dimensions}, {&process->residuals, size},      {&process->noises, size},
        {&process->factor, size * size},       {&process->weights, size},        {&process->centre, dimensions},
        {&process->slopes, dimensions},        {&process->roughness, dimensions}};
    if (!dense_allocate(arrays, COUNT_OF(arrays), error))
        return false;
    for (size_t d = 0; d < dimensions; d++) {
        size_t character = process->characters[d / width], p = d % width;
        double slope = roster_model_slope(model, character, ANY_OPPONENT, process->group, problem->features[p]);
        process->centre[d] = model->centres[character * width + p];
        process->slopes[d] = problem->parameters.items[p].kind == PARAMETER_CHOICE ? 0 : MAX(fabs(slope), LEAST_SLOPE);
    }
    return true;
}

static void add_point(const RosterModel *model, const MatchHistory *history, MatchupProcess *process, Replicates seen)
{
    size_t width = process->width;
    double *point = point_at(process, process->count), values[SIDES][ROSTER_PARAMETERS_MAX];
    for (size_t place = 0; place < SIDES; place++) {
        for (size_t p = 0; p < width; p++)
            point[place * width + p] = history->positions[seat_of(history, seen.match, place) * width + p];
        values_at(model->problem, process->characters[place], point + place * width, values[place]);
    }
    double smooth =
        roster_model_odds(model, process->characters[0], process->characters[1], process->group, values[0], values[1]);
    /* One match that went as expected keeps the log odds finite. */
    double odds = roster_model_link(model, (seen.wins + logistic_chance(smooth)) / (seen.matches + 1));
    double rate = logistic_chance(odds);
    process->residuals[process->count] = odds - smooth;
    process->noises[process->count++] = 1 / (seen.matches * rate * (1 - rate));
}

static bool collect_points(Matchups *matchups, const MatchHistory *history, size_t spare, Error *error)
{
    Replicates *list = NEW(Replicates, history->count, error);
    bool ok = list;
    size_t kept = ok ? pool_matches(matchups->model, history, list) : 0;
    for (size_t index = 0, first = 0, end = 0; ok && index < process_count(matchups); index++, first = end) {
        while (end < kept && list[end].process == index)
            end++;
        size_t count = MIN(end - first, POINTS_MAX);
        ok = open_process(matchups->model, &matchups->processes[index], count + spare, error);
        for (size_t k = 0; ok && k < count; k++)
            add_point(matchups->model, history, &matchups->processes[index], list[first + k]);
    }
    free(list);
    return ok;
}

/* ---- Learning the roughness. ---- */

/* Of minus the log of the marginal likelihood, by the terms. It spoils the factor. */
static void add_gradient(const Matchups *matchups, MatchupProcess *process, double *scratch, double *gradient)
{
    size_t dimensions = SIDES * process->width, terms[3];
    double sums[POSITIONS_MAX] = {0};
    dense_invert(process->factor, process->size, scratch);
    for (size_t k = 0; k < process->count; k++)
        for (size_t l = 0; l < k; l++) {
            const double *a = point_at(process, k), *b = point_at(process, l);
            double pull = (process->weights[k] * process->weights[l] - process->factor[k * process->size + l]) *
                          step_covariance(process, a, b);
            for (size_t d = 0; d < dimensions; d++)
                sums[d] += pull * distance(process, a, b, d);
        }
    for (size_t d = 0; d < dimensions; d++) {
        find_terms(process, matchups->model->problem->count, d, terms);
        for (size_t t = 0; t < COUNT_OF(terms); t++)
            gradient[terms[t]] += sums[d] * process->roughness[d];
    }
}

static size_t term_count(const RosterProblem *problem)
{
    return (1 + SIDES * problem->count) * problem->width;
}

static bool learn_roughness(Matchups *matchups, Error *error)
{
    const RosterProblem *problem = matchups->model->problem;
    size_t count = term_count(problem), most = POINTS_MAX + SPARE_MAX;
    double *gradient, *means, *squares, *scratch;
    const DenseArray arrays[] = {{&gradient, count}, {&means, count}, {&squares, count}, {&scratch, most * most}};
    if (!dense_allocate(arrays, COUNT_OF(arrays), error))
        return false;
    Adam adam = {0.5, 0.9, 1, 1};
    for (int step = 0; step < LEARNING_STEPS; step++) {
        for (size_t t = 0; t < count; t++)
            gradient[t] = matchups->terms[t] / (TERM_SD * TERM_SD);
        for (size_t index = 0; index < process_count(matchups); index++) {
            factor(matchups, &matchups->processes[index]);
            add_gradient(matchups, &matchups->processes[index], scratch, gradient);
        }
        double rate = LEARNING_RATE * adam_advance(&adam);
        for (size_t t = 0; t < count; t++)
            matchups->terms[t] -= adam_update(&adam, rate, gradient[t], &means[t], &squares[t]);
    }
    free(gradient);
    return true;
}

static bool open_matchups(Matchups *matchups, Error *error)
{
    const RosterProblem *problem = matchups->model->problem;
    if (!(matchups->terms = NEW(double, term_count(problem), error)) ||
        !(matchups->processes = NEW(MatchupProcess, process_count(matchups), error)))
        return false;
    for (size_t j = 0; j < problem->count; j++)
        for (size_t i = 0; i < j; i++)
            for (size_t group = 0; group < roster_group_count(problem); group++)
                matchups->processes[process_index(problem, i, j, group)] = (MatchupProcess){{i, j}, .group = group};
    return true;
}

bool matchups_fit(Matchups *matchups, const MatchHistory *history, size_t spare, Error *error)
{
    if ((!matchups->processes && !open_matchups(matchups, error)) ||
        !collect_points(matchups, history, MIN(spare, SPARE_MAX), error) || !learn_roughness(matchups, error))
        return false;
    for (size_t index = 0; index < process_count(matchups); index++)
        factor(matchups, &matchups->processes[index]);
    return true;
}

void matchups_free(Matchups *matchups)
{
    for (size_t index = 0; matchups->processes && index < process_count(matchups); index++)
        free(matchups->processes[index].points);
    free(matchups->processes);
    free(matchups->terms);
}

/* ---- Predictions. ---- */

static MatchupProcess *locate(const Matchups *matchups, Matchup matchup, double *point)
{
    const RosterProblem *problem = matchups->model->problem;
    size_t i = matchup.characters[0], j = matchup.characters[1];
    for (size_t place = 0; place < SIDES; place++)
        for (size_t p = 0; p < problem->width; p++)
            point[place * problem->width + p] =
                (float)roster_position(&problem->parameters.items[p], matchup.values[place ^ (i > j)][p]);
    return &matchups->processes[process_index(problem, i, j, matchup.group)];
}

/* Of the residual. With a variance, `row` ends as the one that the point would add to the factor. */
static double posterior(const MatchupProcess *process, const double *point, double *row, double *variance)
{
    double prior = covariances(process, point, process->count, row);
    double mean = dense_dot(row, process->weights, process->count);
    if (variance) {
        memset(row + process->count, 0, (process->size - process->count) * sizeof *row);
        dense_solve_lower(process->factor, process->size, row);
        *variance = MAX(prior - dense_dot(row, row, process->count), 0);
    }
    return mean;
}

double matchups_predict(const Matchups *matchups, Matchup matchup, double *variance)
{
    double point[POSITIONS_MAX] = {0}, row[POINTS_MAX + SPARE_MAX];
    size_t i = matchup.characters[0], j = matchup.characters[1];
    double residual = posterior(locate(matchups, matchup, point), point, row, variance);
    return roster_model_odds(matchups->model, i, j, matchup.group, matchup.values[0], matchup.values[1]) +
           (i < j ? residual : -residual);
}

void matchups_suppose(Matchups *matchups, Matchup matchup, double matches, Random *random)
{
    double point[POSITIONS_MAX] = {0}, row[POINTS_MAX + SPARE_MAX], variance;
    MatchupProcess *process = locate(matchups, matchup, point);
    size_t last = process->count;
    if (last == process->size)
        return;
    double mean = posterior(process, point, row, &variance);
    row[last] = sqrt(variance + 4 / matches);
    process->residuals[last] = mean + row[last] * random_normal(random);
    memcpy(process->factor + last * process->size, row, (last + 1) * sizeof *row);
    memcpy(point_at(process, process->count++), point, SIDES * process->width * sizeof *point);
    solve_weights(process);
}

void matchups_recall(const Matchups *matchups, size_t character, Random *random, double *values)
{
    const RosterProblem *problem = matchups->model->problem;
    size_t other = (character + 1 + random_below(random, problem->count - 1)) % problem->count;
    const MatchupProcess *process = &matchups->processes[process_index(problem, character, other, 0)];
    if (process->count > 0)
        values_at(problem, character,
                  point_at(process, random_below(random, process->count)) + (character > other) * problem->width,
                  values);
}
