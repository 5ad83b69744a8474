#include "optimize/bayes.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "num/exp.h"
#include "optimize/bayes/baseline.h"
#include "optimize/bayes/candidates.h"
#include "optimize/bayes/initial.h"
#include "optimize/constants.h"
#include "optimize/descent.h"

typedef enum { PHASE_INITIAL, PHASE_BASELINE, PHASE_SEARCH } BayesPhase;

struct BayesOptimizer {
    Problem *problem;
    const Oracle *model;
    Pool *pool;
    Random *random;
    Posterior posterior; /* this and the candidates are opened on first use, which a trusted model never makes */
    Candidates candidates;
    double *batch; /* [asked][dimension_count] */
    size_t asked, batch_capacity, batches;
    /* The present run. */
    Effort effort;
    BayesPhase phase;
    size_t step;          /* batches asked in this phase */
    size_t allowed, left; /* observations: left when the phase began, and now */
    bool keeps_origin;
};

BayesOptimizer *bayes_new(Problem *problem, const Oracle *model, Pool *pool, Random *random, Error *error)
{
    if (problem->dimension_count > DIMENSIONS_MAX) {
        fail(error, "a search takes at most %d parameters", DIMENSIONS_MAX);
        return NULL;
    }
    BayesOptimizer *optimizer = NEW(BayesOptimizer, 1, error);
    if (optimizer)
        *optimizer = (BayesOptimizer){problem, model, pool, .random = random};
    return optimizer;
}

void bayes_free(BayesOptimizer *optimizer)
{
    if (!optimizer)
        return;
    candidates_close(&optimizer->candidates);
    posterior_close(&optimizer->posterior);
    free(optimizer->batch);
    free(optimizer);
}

static bool open_once(BayesOptimizer *optimizer, Error *error)
{
    return optimizer->posterior.problem ||
           (posterior_open(&optimizer->posterior, optimizer->problem, optimizer->model, error) &&
            candidates_open(&optimizer->candidates, &optimizer->posterior, error));
}

static void enter(BayesOptimizer *optimizer, BayesPhase phase)
{
    optimizer->phase = phase;
    optimizer->step = 0;
    optimizer->allowed = optimizer->left;
}

void bayes_begin(BayesOptimizer *optimizer, Effort effort)
{
    optimizer->effort = effort;
    optimizer->left = effort.observations;
    optimizer->keeps_origin = false;
    enter(optimizer, PHASE_INITIAL);
}

/* Makes the batch: the observations are spread evenly over the chosen places among `points`. */
static bool ask_for(BayesOptimizer *optimizer, const double *points, const size_t *chosen, size_t count,
                    size_t observations, Error *error)
{
    size_t width = optimizer->problem->dimension_count;
    if (!GROW(optimizer->batch, optimizer->batch_capacity, observations * width, error))
        return false;
    for (size_t i = 0; i < observations; i++)
        memcpy(optimizer->batch + i * width, points + chosen[i * count / observations] * width, width * sizeof *points);
    optimizer->asked = observations;
    optimizer->left -= observations;
    optimizer->step++;
    optimizer->batches++;
    return true;
}

/* Old observations take the place of initial points, and invalid ones are made up for. */
static bool ask_initial(BayesOptimizer *optimizer, Error *error)
{
    const Posterior *posterior = &optimizer->posterior;
    InitialDesign design = {optimizer->problem, .model = optimizer->model};
    size_t wanted = initial_size(&design, optimizer->effort.observations), usable = posterior_usable_count(posterior);
    bool fresh = optimizer->step == 0 && posterior->ranked_count == 0;
    bool thinned = optimizer->step == 1 && posterior->validity.count > 0 && 2 * usable < wanted;
    if (usable >= wanted || (usable > 0 && !fresh && !thinned))
        return true;
    if (optimizer->step > 0) /* what failed once, near the origin or by the model's advice, would fail again */
        design = (InitialDesign){optimizer->problem, .anywhere = true};
    bool ok = initial_fill(&design, wanted - usable, optimizer->left, optimizer->random, error) &&
              ask_for(optimizer, design.points, design.shares, design.share_count, design.observations, error);
    free(design.points);
    return ok;
}

static bool ask_baseline(BayesOptimizer *optimizer, Error *error)
{
    size_t more = baseline_examine(&optimizer->posterior, optimizer->effort.tolerance, optimizer->allowed,
                                   optimizer->left, &optimizer->keeps_origin);
    return more == 0 || ask_for(optimizer, optimizer->problem->origin, &(size_t){0}, 1, more, error);
}

/* How far a round follows a sample of the posterior rather than the expected loss. An extreme, or a target that is
 * surely missed, calls for exploring. Near a target every doubtful point might be a hit, and the search must be
 * sober or it would never settle. */
static double exploration_at(const Candidates *candidates, double progress)
{
    if (candidates->basin_count > 1)
        return EXPLORATION_BASIN;
    double sure = candidates->miss_share * candidates->miss_share;
    return problem_has_extreme(candidates->posterior->problem)
               ? EXPLORATION_EXTREME - progress
               : EXPLORATION_TARGET - EXPLORATION_TARGET / 2 * progress + EXPLORATION_MISSED * sure * sure;
}

/* The last round of a long search is a play-off, half of it among the best points observed. */
static void choose_batch(BayesOptimizer *optimizer, double progress, bool play_off, size_t *chosen, size_t count)
{
    Candidates *candidates = &optimizer->candidates;
    const Posterior *posterior = &optimizer->posterior;
    size_t width = optimizer->problem->dimension_count;
    double exploration = play_off ? EXPLORATION_PLAY_OFF : exploration_at(candidates, progress);
    bool noiseless = posterior_is_noiseless(posterior);
    size_t flanks =
        noiseless || progress < FLANK_FROM ? 0 : MIN((size_t)(FLANK_SHARE * (double)count), candidates->flank_count);
    for (size_t at = 0; noiseless && at < posterior->count; at++)
        candidates_exclude(candidates, posterior->points + at * width);
    for (size_t i = 0; i < count; i++) {
        size_t flank = CANDIDATE_COUNT - candidates->flank_count + i;
        /* A smaller change gains too little to outweigh any doubt, so it would otherwise never be tried. */
        if (optimizer->problem->slack > 0 && i % 4 == 2 && !candidates->excluded[candidates->best_mean])
            chosen[i] = candidates->best_mean;
        else if (i < flanks && candidates_basin_contends(candidates, flank % candidates->basin_count))
            chosen[i] = flank;
        else if (play_off && i % 2 && !noiseless)
            chosen[i] = i / 2 % INCUMBENT_COUNT;
        else
            chosen[i] = candidates_choose(candidates, i % candidates->basin_count, exploration, optimizer->random);
        if (noiseless)
            candidates_exclude(candidates, candidates->points + chosen[i] * width);
    }
}

static size_t basins_at(const BayesOptimizer *optimizer, double progress)
{
    size_t afforded = optimizer->effort.observations / (BASIN_OBSERVATIONS * optimizer->problem->dimension_count);
    size_t most = MIN(afforded, BASINS_MAX);
    return most < 2 || progress >= BASINS_UNTIL ? 1 : most - (size_t)((double)(most - 1) * progress / BASINS_UNTIL);
}

static bool ask_round(BayesOptimizer *optimizer, Error *error)
{
    double total = (double)optimizer->allowed;
    size_t rounds = optimizer->effort.rounds, left = optimizer->left;
    if (rounds == 0)
        rounds = (size_t)clamp((double)ROUNDS_PER_LOG * portable_log(total + 1) - (double)ROUNDS_OFFSET, 2, ROUNDS_MAX);
    bool last = optimizer->step + 1 == rounds;
    /* Late rounds need more repeats than early ones, since they tell smaller differences apart. */
    double growth = clamp(total / (double)(rounds * BATCH_POINTS) - 1, 0, BATCH_GROWTH_MAX);
    double progress = ((double)optimizer->step + 0.5) / (double)rounds;
    double later = (progress + 1 - 0.5 / (double)rounds) / 2; /* the mean progress of the rounds that are left */
    double share = (1 + growth * progress) / (1 + growth * later) / (double)(rounds - optimizer->step);
    size_t observations = last ? left : (size_t)clamp((double)left * share + 0.5, 1, (double)left);
    size_t count = observations < 2 * BATCH_POINTS ? observations : BATCH_POINTS, chosen[2 * BATCH_POINTS];
    if (!posterior_update(&optimizer->posterior, optimizer->pool, error) ||
        !candidates_fill(&optimizer->candidates, progress, basins_at(optimizer, progress), optimizer->random, error))
        return false;
    choose_batch(optimizer, progress, last && rounds >= PLAY_OFF_ROUNDS, chosen, count);
    return ask_for(optimizer, optimizer->candidates.points, chosen, count, observations, error);
}

/* A phase that has nothing more to ask hands over to the next. */
bool bayes_ask(BayesOptimizer *optimizer, const double **points, size_t *count, Error *error)
{
    bool ok = open_once(optimizer, error);
    optimizer->asked = 0;
    if (ok && optimizer->phase == PHASE_INITIAL) {
        ok = optimizer->left == 0 || ask_initial(optimizer, error);
        if (optimizer->asked == 0)
            enter(optimizer, PHASE_BASELINE);
    }
    if (ok && optimizer->phase == PHASE_BASELINE) {
        ok = ask_baseline(optimizer, error);
        if (optimizer->asked == 0)
            enter(optimizer, PHASE_SEARCH);
    }
    if (ok && optimizer->phase == PHASE_SEARCH && optimizer->left > 0 && !optimizer->keeps_origin)
        ok = ask_round(optimizer, error);
    *points = optimizer->batch;
    *count = optimizer->asked;
    return ok;
}

bool bayes_tell(BayesOptimizer *optimizer, const double *points, const double *outcomes, size_t count, Error *error)
{
    const Problem *problem = optimizer->problem;
    aims_settle(problem->aims, problem->aim_count, outcomes, count);
    return open_once(optimizer, error) && posterior_add(&optimizer->posterior, points, outcomes, count, error);
}

static bool trust_model(BayesOptimizer *optimizer, double *best, double *expected, Error *error)
{
    const Problem *problem = optimizer->problem;
    const Oracle *model = optimizer->model;
    size_t width = problem->dimension_count;
    double *points = NEW(double, width *TRUSTED_STARTS, error);
    bool ok = points && descend(problem, model, TRUSTED_ITERATIONS, optimizer->random, points, TRUSTED_STARTS, error);
    bool keep = ok && problem_may_keep_origin(problem) &&
                (ok = model->observe(model->context, problem->origin, 1, expected, error)) &&
                problem_loss(problem, NULL, expected, NULL) < optimizer->effort.tolerance;
    if (ok)
        memcpy(best, keep ? problem->origin : points, width * sizeof *best);
    free(points);
    return ok && (keep || model->observe(model->context, best, 1, expected, error));
}

bool bayes_answer(BayesOptimizer *optimizer, double *best, double *expected, Error *error)
{
    const Problem *problem = optimizer->problem;
    Posterior *posterior = &optimizer->posterior;
    Candidates *candidates = &optimizer->candidates;
    size_t width = problem->dimension_count;
    if (!posterior->problem && optimizer->model)
        return trust_model(optimizer, best, expected, error);
    if (posterior_usable_count(posterior) == 0)
        return fail(error, "the game called every design that was tried invalid; narrow the space, or state what "
                           "is legal with --constraint");
    if (optimizer->keeps_origin && posterior_allows(posterior, problem->origin)) {
        memcpy(best, problem->origin, width * sizeof *best);
        for (size_t k = 0, at = posterior_find(posterior, best); k < problem->aim_count; k++)
            expected[k] = posterior->seen[at * problem->aim_count + k].mean;
        return true;
    }
    if (!posterior_update(posterior, optimizer->pool, error) ||
        !candidates_fill(candidates, 1, 1, optimizer->random, error))
        return false;
    for (size_t c = 0; posterior->validity.count > 0 && c < CANDIDATE_COUNT; c++)
        candidates->excluded[c] = posterior_find(posterior, candidates->points + c * width) == posterior->count;
    size_t chosen = candidates_choose(candidates, 0, 0, optimizer->random);
    memcpy(best, candidates->points + chosen * width, width * sizeof *best);
    for (size_t k = 0; k < problem->aim_count; k++)
        expected[k] = candidates->means[k * CANDIDATE_COUNT + chosen];
    return true;
}

bool bayes_run(BayesOptimizer *optimizer, const Oracle *truth, Effort effort, double *best, double *expected,
               Error *error)
{
    const double *points;
    size_t count;
    bool ok = true;
    bayes_begin(optimizer, effort);
    while (ok && truth && (ok = bayes_ask(optimizer, &points, &count, error)) && count > 0) {
        double *outcomes = NEW(double, count * optimizer->problem->aim_count, error);
        ok = outcomes && truth->observe(truth->context, points, count, outcomes, error) &&
             bayes_tell(optimizer, points, outcomes, count, error);
        free(outcomes);
    }
    return ok && bayes_answer(optimizer, best, expected, error);
}

const Posterior *bayes_posterior(const BayesOptimizer *optimizer)
{
    return &optimizer->posterior;
}

size_t bayes_round(const BayesOptimizer *optimizer)
{
    return optimizer->batches;
}

const char *bayes_phase(const BayesOptimizer *optimizer)
{
    static const char *const names[] = {"initial", "baseline", "search"};
    return names[optimizer->phase];
}

double bayes_distance(const BayesOptimizer *optimizer)
{
    const Posterior *posterior = &optimizer->posterior;
    return posterior->ranked_count > 0 ? posterior->best_distance : NAN;
}
