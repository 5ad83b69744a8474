#include "optimize/bayes/candidates.h"

#include <gsl/gsl_sort.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "num/dense.h"
#include "num/exp.h"
#include "optimize/bayes/basins.h"
#include "optimize/descent.h"
#include "optimize/feasible.h"
#include "optimize/gauss_newton.h"

/* How a candidate is made. In a search for an extreme, a SUMMIT for each basin takes the place of the first CORRECTED
 * ones, and the FLANK ones that of the last PERTURBED. */
typedef enum { OBSERVED, CORRECTED, RUNNER_UP, FRESH, PERTURBED, SUMMIT, FLANK } CandidateKind;

bool candidates_open(Candidates *candidates, Posterior *posterior, Error *error)
{
    size_t width = posterior->problem->dimension_count, aims = posterior->problem->aim_count;
    *candidates = (Candidates){.posterior = posterior};
    const DenseArray arrays[] = {
        {&candidates->points, CANDIDATE_COUNT * width},
        {&candidates->priors, CANDIDATE_COUNT * aims},
        {&candidates->means, aims * CANDIDATE_COUNT},
        {&candidates->factors, aims * CANDIDATE_COUNT * CANDIDATE_COUNT},
        {&candidates->prior_slopes, CANDIDATE_COUNT * aims * width},
        {&candidates->draws, CANDIDATE_COUNT * aims},
        {&candidates->outcomes, 2 * aims},
        {&candidates->slopes, aims * width},
        {&candidates->start, width},
        {&candidates->scratch, gauss_newton_scratch_size(posterior->problem)},
    };
    return dense_allocate(arrays, COUNT_OF(arrays), error) && (candidates->frozen = NEW(bool, width, error));
}

void candidates_close(Candidates *candidates)
{
    free(candidates->points);
    free(candidates->frozen);
}

static bool climbs(const Candidates *candidates)
{
    return problem_has_extreme(candidates->posterior->problem) && !candidates->posterior->model;
}

static CandidateKind kind_of(const Candidates *candidates, size_t candidate)
{
    static const size_t counts[PERTURBED] = {INCUMBENT_COUNT, CORRECTED_COUNT, RUNNER_UP_COUNT, FRESH_COUNT};
    if (candidate >= CANDIDATE_COUNT - candidates->flank_count)
        return FLANK;
    CandidateKind kind = OBSERVED;
    for (; kind < PERTURBED && candidate >= counts[kind]; kind++)
        candidate -= counts[kind];
    return kind == CORRECTED && candidate < candidates->basin_count && climbs(candidates) ? SUMMIT : kind;
}

/* Where change has a cost, fresh candidates start from the origin. While the search is stuck far from the target, as on
 * a plateau of lost matches, they start anywhere and ignore that cost. */
static bool strays(const Candidates *candidates, CandidateKind kind)
{
    return kind == FRESH && (candidates->posterior->problem->change_cost == 0 || candidates->miss_share > STUCK_SHARE);
}

static double log_uniform(Random *random, double low, double high)
{
    return low * portable_pow(high / low, random_unit(random));
}

static void perturb(const Problem *problem, double *point, Random *random)
{
    double radius = log_uniform(random, PERTURB_LEAST, PERTURB_MOST),
           share = log_uniform(random, 1 / (double)problem->dimension_count, 1);
    size_t surely = random_below(random, problem->dimension_count);
    for (size_t d = 0; d < problem->dimension_count; d++) {
        const Dimension *dimension = &problem->dimensions[d];
        if (d != surely && !random_chance(random, dimension->unordered ? share * radius : share))
            continue;
        double move = MAX(radius, PERTURB_STEP / (double)dimension->steps) * random_normal(random);
        point[d] = dimension->unordered ? dimension_other(dimension, point[d], random)
                                        : dimension_moved(dimension, point[d], move);
    }
}

static void start_candidate(Candidates *candidates, size_t candidate, Random *random)
{
    const Posterior *posterior = candidates->posterior;
    const Problem *problem = posterior->problem;
    CandidateKind kind = kind_of(candidates, candidate);
    size_t place = kind == OBSERVED    ? candidate
                   : kind == RUNNER_UP ? 1 + random_below(random, RUNNERS_UP)
                                       : candidates->leaders[(candidate - INCUMBENT_COUNT) % candidates->basin_count];
    double *point = candidates->points + candidate * problem->dimension_count;
    memcpy(point, posterior_ranked_point(posterior, place % posterior->ranked_count),
           problem->dimension_count * sizeof *point);
    if (strays(candidates, kind))
        problem_latin_hypercube(problem, random, point, 1);
    if (kind == PERTURBED)
        perturb(problem, point, random);
    for (size_t d = 0; kind != OBSERVED && d < problem->dimension_count; d++)
        if (candidates->held[d])
            point[d] = posterior_ranked_point(posterior, 0)[d];
    if ((kind != RUNNER_UP && kind != FRESH) || strays(candidates, kind) || problem->change_cost == 0)
        return;
    double homing = kind == FRESH ? 1 : 0.5 * random_unit(random);
    for (size_t d = 0; d < problem->dimension_count; d++)
        if (random_chance(random, homing))
            point[d] = problem->origin[d];
}

/* Often only some parameters may move: another way to the same outcomes, and a smaller change. */
static void freeze_some(Candidates *candidates, const double *point, Random *random)
{
    const Problem *problem = candidates->posterior->problem;
    double share = random_chance(random, ALL_FREE) ? 0 : FROZEN_MOST * random_unit(random);
    bool keep_sparse = problem->change_cost > 0 && random_chance(random, 0.5);
    for (size_t d = 0; d < problem->dimension_count; d++)
        candidates->frozen[d] = candidates->held[d] || (keep_sparse ? point[d] == problem->origin[d] &&
                                                                          random_chance(random, 1 - FROZEN_MOST + share)
                                                                    : random_chance(random, share));
}

/* The model's part of the posterior is taken as linear about the candidate's start. */
static void linearize(Candidates *candidates, size_t candidate)
{
    const Problem *problem = candidates->posterior->problem;
    size_t width = problem->dimension_count;
    const double *point = candidates->points + candidate * width;
    for (size_t k = 0; k < problem->aim_count; k++) {
        if (!candidates->posterior->processes[k])
            continue;
        const double *prior_slopes = candidates->prior_slopes + (candidate * problem->aim_count + k) * width;
        candidates->outcomes[k] = gp_mean(candidates->posterior->processes[k], point, candidates->slopes + k * width) +
                                  candidates->priors[candidate * problem->aim_count + k] +
                                  dense_dot(prior_slopes, point, width) -
                                  dense_dot(prior_slopes, candidates->start, width);
        dense_add(candidates->slopes + k * width, prior_slopes, 1, width);
    }
}

typedef struct {
    const Posterior *posterior;
    double least_score;
} ValidRegion;

/* The stated constraints, and the guess at the unstated ones. */
static double outside_valid_region(void *context, const double *point)
{
    const ValidRegion *region = context;
    const Problem *problem = region->posterior->problem;
    double stated = problem->violation ? problem->violation(problem->context, point) : 0;
    double shortfall = region->least_score - validity_score(&region->posterior->validity, point);
    return stated + MAX(shortfall, 0);
}

static void steer_candidate(Candidates *candidates, Problem within, size_t candidate, Random *random)
{
    CandidateKind kind = kind_of(candidates, candidate);
    double *point = candidates->points + candidate * within.dimension_count;
    memcpy(candidates->start, point, within.dimension_count * sizeof *point);
    freeze_some(candidates, point, random);
    if (strays(candidates, kind))
        within.change_cost = 0;
    double longest = within.change_cost > 0 && kind != PERTURBED ? REACH_SPARSE : REACH_MOST;
    Linearization linear = {candidates->outcomes, candidates->slopes, candidates->frozen,
                            log_uniform(random, kind == FRESH ? REACH_FRESH : REACH_LEAST, longest)};
    for (int step = 0; step < STEER_STEPS; step++, linear.reach *= REACH_DECAY) {
        linearize(candidates, candidate);
        gauss_newton_step(&within, &linear, point, candidates->scratch);
    }
}

static void move_candidate(Candidates *candidates, size_t candidate, Random *random)
{
    Posterior *posterior = candidates->posterior;
    Problem within = *posterior->problem;
    ValidRegion region = {posterior, 0};
    if (posterior->validity.count > 0) {
        region.least_score = VALID_LEAST + (VALID_MOST - VALID_LEAST) * random_unit(random);
        within.violation = outside_valid_region;
        within.context = &region;
    }
    size_t width = within.dimension_count;
    double *point = candidates->points + candidate * width;
    CandidateKind kind = kind_of(candidates, candidate);
    if (kind == SUMMIT) {
        basins_climb(posterior, &within, point);
    } else if (kind == FLANK) {
        memcpy(point, candidates->points + (INCUMBENT_COUNT + candidate % candidates->basin_count) * width,
               width * sizeof *point);
        basins_walk(posterior, &within, point, random);
    } else {
        steer_candidate(candidates, within, candidate, random);
    }
    const double *best = posterior_ranked_point(posterior, 0);
    if (!feasible_repair(&within, point, best) || validity_is_refuted(&posterior->validity, point))
        memcpy(point, best, width * sizeof *point);
}

static size_t nearest_basin(const Candidates *candidates, size_t candidate)
{
    const Problem *problem = candidates->posterior->problem;
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t basin = 0; basin < candidates->basin_count; basin++) {
        double apart = problem_apart(problem, candidates->points + candidate * problem->dimension_count,
                                     posterior_ranked_point(candidates->posterior, candidates->leaders[basin]));
        if (apart < least) {
            least = apart;
            nearest = basin;
        }
    }
    return nearest;
}

/* The factor on a candidate's variance. Early in a search doubt costs little, as the next batch will dispel it. The
 * answer is another matter. A process is too sure of places that it has not seen, since a game has jumps that no smooth
 * posterior expects, and the best of many candidates is the one that it flatters most. Each outcome is another chance
 * of a jump. */
static double variance_factor(const Posterior *posterior, const double *point, double progress)
{
    if (progress < 1)
        return DOUBT_FIRST + (DOUBT_LAST - DOUBT_FIRST) * progress;
    const Problem *problem = posterior->problem;
    double outcomes = 0, observed = 0;
    for (size_t k = 0; k < problem->aim_count; k++)
        outcomes += posterior->processes[k] != NULL;
    for (size_t place = 0; place < posterior->ranked_count; place++)
        observed += (double)posterior->seen[posterior->ranked[place] * problem->aim_count].count *
                    fast_exp_minus(problem_apart(problem, point, posterior_ranked_point(posterior, place)) / NEARBY);
    return 1 + INFLATION * sqrt(outcomes) / (1 + observed / INFLATION_OBSERVED);
}

static void weigh_candidates(Candidates *candidates, double progress)
{
    const Problem *problem = candidates->posterior->problem;
    size_t aims = problem->aim_count, square = (size_t)CANDIDATE_COUNT * CANDIDATE_COUNT;
    double least = INFINITY, least_hoped = INFINITY;
    for (size_t k = 0; k < aims; k++)
        if (candidates->posterior->processes[k])
            gp_predict(candidates->posterior->processes[k], candidates->points, CANDIDATE_COUNT, true,
                       candidates->means + k * CANDIDATE_COUNT, candidates->factors + k * square);
    for (size_t c = 0; c < CANDIDATE_COUNT; c++) {
        size_t at = posterior_find(candidates->posterior, candidates->points + c * problem->dimension_count);
        double factor =
            variance_factor(candidates->posterior, candidates->points + c * problem->dimension_count, progress);
        for (size_t k = 0; k < aims; k++) {
            if (!candidates->posterior->processes[k])
                continue;
            candidates->outcomes[k] = candidates->means[k * CANDIDATE_COUNT + c] += candidates->priors[c * aims + k];
            candidates->outcomes[aims + k] = factor * candidates->factors[k * square + c * CANDIDATE_COUNT + c] +
                                             posterior_surprise(candidates->posterior, at, k, candidates->outcomes[k]);
        }
        candidates->losses[c] = problem_loss(problem, candidates->points + c * problem->dimension_count,
                                             candidates->outcomes, candidates->outcomes + aims);
        double hoped =
            problem_loss(problem, candidates->points + c * problem->dimension_count, candidates->outcomes, NULL);
        if (hoped < least_hoped) {
            candidates->best_mean = c;
            least_hoped = hoped;
        }
        if (candidates->losses[c] < least) {
            double expected = problem_loss(problem, NULL, candidates->outcomes, candidates->outcomes + aims);
            candidates->miss_share =
                expected > 0 ? problem_loss(problem, NULL, candidates->outcomes, NULL) / expected : 0;
            least = candidates->losses[c];
        }
    }
    for (size_t k = 0; k < aims; k++)
        if (candidates->posterior->processes[k])
            dense_factor(candidates->factors + k * square, CANDIDATE_COUNT,
                         1e-10 * problem->aims[k].scale * problem->aims[k].scale);
}

/* A search that corrects its miss with a parameter along which the game jumps is drawn to the jump, where the two sides
 * average to the target and neither meets it. So once the target is near, the parameters that look roughest stay as
 * they are in the best point, and the others do the fine work. Where change has a cost, few move in any case. */
static void hold_roughest(Candidates *candidates, double progress)
{
    const Posterior *posterior = candidates->posterior;
    const Problem *problem = posterior->problem;
    size_t width = problem->dimension_count, order[DIMENSIONS_MAX];
    memset(candidates->held, 0, sizeof candidates->held);
    if (progress < HOLD_FROM || candidates->miss_share > HOLD_RELEASE || problem->change_cost > 0 ||
        problem_has_extreme(problem))
        return;
    double roughness[DIMENSIONS_MAX] = {0};
    size_t needed = 1;
    for (size_t k = 0; k < problem->aim_count; k++) {
        needed += posterior->processes[k] != NULL;
        for (size_t d = 0; posterior->processes[k] && d < width; d++)
            roughness[d] += gp_roughness(posterior->processes[k], d);
    }
    size_t count = MIN((size_t)(HOLD_SHARE * (double)width), width - MIN(needed, width));
    gsl_sort_largest_index(order, count, roughness, 1, width);
    for (size_t i = 0; i < count; i++)
        candidates->held[order[i]] = true;
}

bool candidates_fill(Candidates *candidates, double progress, size_t most_basins, Random *random, Error *error)
{
    const Problem *problem = candidates->posterior->problem;
    const Oracle *model = candidates->posterior->model;
    memset(candidates->excluded, 0, sizeof candidates->excluded);
    hold_roughest(candidates, progress);
    candidates->basin_count =
        basins_find(candidates->posterior, candidates->leaders, climbs(candidates) ? most_basins : 1);
    candidates->flank_count = climbs(candidates) && progress < 1 ? FLANK_COUNT : 0;
    for (size_t c = 0; c < CANDIDATE_COUNT; c++)
        start_candidate(candidates, c, random);
    if (model && !oracle_slopes(problem, model, candidates->points, CANDIDATE_COUNT, candidates->priors,
                                candidates->prior_slopes, error))
        return false;
    for (size_t c = INCUMBENT_COUNT; c < CANDIDATE_COUNT; c++)
        move_candidate(candidates, c, random);
    for (size_t c = 0; c < CANDIDATE_COUNT; c++)
        candidates->basins[c] = nearest_basin(candidates, c);
    if (model && !model->observe(model->context, candidates->points, CANDIDATE_COUNT, candidates->priors, error))
        return false;
    weigh_candidates(candidates, progress);
    return true;
}

bool candidates_basin_contends(const Candidates *candidates, size_t basin)
{
    return candidates->losses[INCUMBENT_COUNT + basin] - candidates->losses[INCUMBENT_COUNT] <
           BASIN_CONTENDS * basins_noise(candidates->posterior);
}

void candidates_exclude(Candidates *candidates, const double *point)
{
    const Problem *problem = candidates->posterior->problem;
    for (size_t c = 0; c < CANDIDATE_COUNT; c++)
        candidates->excluded[c] |= problem_same(problem, candidates->points + c * problem->dimension_count, point);
}

static void draw_sample(Candidates *candidates, Random *random)
{
    size_t aims = candidates->posterior->problem->aim_count;
    double normals[CANDIDATE_COUNT];
    for (size_t k = 0; k < aims; k++) {
        for (size_t c = 0; candidates->posterior->processes[k] && c < CANDIDATE_COUNT; c++) {
            normals[c] = random_normal(random);
            candidates->draws[c * aims + k] =
                candidates->means[k * CANDIDATE_COUNT + c] +
                dense_dot(candidates->factors + (k * CANDIDATE_COUNT + c) * CANDIDATE_COUNT, normals, c + 1);
        }
    }
}

size_t candidates_choose(Candidates *candidates, size_t basin, double exploration, Random *random)
{
    const Problem *problem = candidates->posterior->problem;
    size_t chosen = 0;
    double least = INFINITY;
    draw_sample(candidates, random);
    for (size_t c = 0; c < CANDIDATE_COUNT; c++) {
        double drawn = problem_loss(problem, candidates->points + c * problem->dimension_count,
                                    candidates->draws + c * problem->aim_count, NULL);
        double loss = candidates->losses[c] + exploration * (drawn - candidates->losses[c]);
        if (loss < least && !candidates->excluded[c] && candidates->basins[c] == basin) {
            least = loss;
            chosen = c;
        }
    }
    return chosen;
}
