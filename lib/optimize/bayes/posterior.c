#include "optimize/bayes/posterior.h"

#include <gsl/gsl_sort.h>
#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "num/dense.h"
#include "num/exp.h"

bool posterior_open(Posterior *posterior, const Problem *problem, const Oracle *model, Error *error)
{
    size_t aims = problem->aim_count;
    *posterior = (Posterior){.problem = problem, .model = model, .validity.problem = problem};
    const DenseArray arrays[] = {{&posterior->best_outcomes, aims},
                                 {&posterior->means, aims * POSTERIOR_POINTS},
                                 {&posterior->variances, aims * POSTERIOR_POINTS},
                                 {&posterior->row, 2 * aims}};
    if (!dense_allocate(arrays, COUNT_OF(arrays), error) || !(posterior->is_rate = NEW(bool, aims, error)) ||
        !(posterior->processes = NEW(GaussianProcess *, aims, error)))
        return false;
    for (size_t k = 0; k < aims; k++)
        posterior->is_rate[k] = !model && problem->aims[k].low <= 1 && problem->aims[k].high >= 0;
    for (size_t k = 0; k < aims; k++)
        if (!aim_is_idle(&problem->aims[k]) && !(posterior->processes[k] = gp_new(problem, &problem->aims[k], error)))
            return false;
    return true;
}

void posterior_close(Posterior *posterior)
{
    for (size_t k = 0; posterior->processes && k < posterior->problem->aim_count; k++)
        gp_free(posterior->processes[k]);
    validity_close(&posterior->validity);
    free(posterior->processes);
    free(posterior->slots);
    free(posterior->is_rate);
    free(posterior->points);
    free(posterior->seen);
    free(posterior->priors);
    free(posterior->best_outcomes);
}

/* The slot that holds the point, or the empty one where it belongs. */
static size_t *slot_of(const Posterior *posterior, const double *point)
{
    size_t width = posterior->problem->dimension_count;
    uint64_t hash = 0;
    for (size_t d = 0; d < width; d++)
        hash = hash_scramble(hash + (uint64_t)(int64_t)(point[d] * 0x1p40));
    for (;; hash++) {
        size_t *slot = &posterior->slots[hash & (posterior->slot_count - 1)];
        if (*slot == 0 || problem_same(posterior->problem, posterior->points + (*slot - 1) * width, point))
            return slot;
    }
}

size_t posterior_find(const Posterior *posterior, const double *point)
{
    size_t found = posterior->count > 0 ? *slot_of(posterior, point) : 0;
    return found ? found - 1 : posterior->count;
}

static bool add_point(Posterior *posterior, const double *point, Error *error)
{
    size_t width = posterior->problem->dimension_count, aims = posterior->problem->aim_count, at = posterior->count;
    if (!GROW(posterior->points, posterior->point_capacity, (at + 1) * width, error) ||
        !GROW(posterior->seen, posterior->seen_capacity, (at + 1) * aims, error) ||
        !GROW(posterior->priors, posterior->prior_capacity, (at + 1) * aims, error))
        return false;
    if (2 * at >= posterior->slot_count) {
        size_t slot_count = MAX(4 * posterior->slot_count, 1024), *slots = NEW(size_t, slot_count, error);
        if (!slots)
            return false;
        free(posterior->slots);
        posterior->slots = slots;
        posterior->slot_count = slot_count;
        for (size_t i = 0; i < at; i++)
            *slot_of(posterior, posterior->points + i * width) = i + 1;
    }
    memcpy(posterior->points + at * width, point, width * sizeof *point);
    *slot_of(posterior, point) = ++posterior->count;
    return true;
}

bool posterior_add(Posterior *posterior, const double *points, const double *outcomes, size_t count, Error *error)
{
    const Problem *problem = posterior->problem;
    const Oracle *model = posterior->model;
    size_t width = problem->dimension_count, aims = problem->aim_count, known = posterior->count;
    for (size_t i = 0; i < count; i++, points += width, outcomes += aims) {
        size_t at = posterior_find(posterior, points);
        bool valid = aims_are_answered(problem->aims, aims, outcomes);
        if (valid ? at == posterior->count && !add_point(posterior, points, error)
                  : !validity_add(&posterior->validity, points, error))
            return false;
        for (size_t k = 0; valid && k < aims; k++) {
            summary_add(&posterior->seen[at * aims + k], isfinite(outcomes[k]) ? outcomes[k] : 0);
            posterior->is_rate[k] &= outcomes[k] == 0 || outcomes[k] == 0.5 || outcomes[k] == 1;
        }
    }
    return !model || known == posterior->count ||
           model->observe(model->context, posterior->points + known * width, posterior->count - known,
                          posterior->priors + known * aims, error);
}

bool posterior_allows(const Posterior *posterior, const double *point)
{
    return problem_allows(posterior->problem, point) && !validity_is_refuted(&posterior->validity, point);
}

size_t posterior_usable_count(const Posterior *posterior)
{
    size_t count = 0;
    for (size_t i = 0; i < posterior->count && count < POSTERIOR_POINTS; i++)
        count += posterior_allows(posterior, posterior->points + i * posterior->problem->dimension_count);
    return count;
}

bool posterior_is_noiseless(const Posterior *posterior)
{
    size_t aims = posterior->problem->aim_count, repeats = 0;
    for (size_t cell = 0; cell < posterior->count * aims; cell++) {
        if (posterior->seen[cell].squares > 0 && posterior->processes[cell % aims])
            return false;
        repeats += cell % aims == 0 ? posterior->seen[cell].count - 1 : 0;
    }
    /* A run of losses does not show that a design cannot win. */
    for (size_t k = 0; k < aims; k++)
        if (posterior->is_rate[k] &&
            aim_miss(&posterior->problem->aims[k], posterior->seen[posterior->ranked[0] * aims + k].mean) != 0)
            return false;
    return repeats >= NOISELESS_REPEATS;
}

double posterior_surprise(const Posterior *posterior, size_t at, size_t aim, double mean)
{
    if (at == posterior->count || !posterior->processes[aim])
        return 0;
    const Summary *seen = &posterior->seen[at * posterior->problem->aim_count + aim];
    double count = (double)seen->count, noise = MAX(gp_noise(posterior->processes[aim]), seen->squares / count);
    return MAX((seen->mean - mean) * (seen->mean - mean) - SURPRISING * SURPRISING * noise / count, 0);
}

/* Before the first fit, the best point is the one that looked best. */
static void trust_observations(Posterior *posterior)
{
    const Problem *problem = posterior->problem;
    double least = INFINITY;
    for (size_t i = 0; i < posterior->count; i++) {
        for (size_t k = 0; k < problem->aim_count; k++)
            posterior->row[k] = posterior->seen[i * problem->aim_count + k].mean;
        double loss = problem_loss(problem, posterior->points + i * problem->dimension_count, posterior->row, NULL);
        if (loss < least && posterior_allows(posterior, posterior->points + i * problem->dimension_count)) {
            least = loss;
            posterior->ranked[0] = i;
            memcpy(posterior->best_outcomes, posterior->row, problem->aim_count * sizeof(double));
        }
    }
}

typedef struct {
    Posterior *posterior;
    const double *centre;
    size_t kept[POSTERIOR_POINTS], count;
    double *points; /* of those kept */
} Refit;

/* Many observations of a point make it count as nearer. */
static bool find_nearest(const Posterior *posterior, const double *centre, size_t *nearest, size_t count, Error *error)
{
    const Problem *problem = posterior->problem;
    double *distances = NEW(double, posterior->count, error);
    if (!distances)
        return false;
    for (size_t i = 0; i < posterior->count; i++)
        distances[i] = problem_apart(problem, posterior->points + i * problem->dimension_count, centre) /
                       sqrt(sqrt((double)posterior->seen[i * problem->aim_count].count));
    gsl_sort_smallest_index(nearest, count, distances, 1, posterior->count);
    free(distances);
    return true;
}

static Observations observations_at(const Posterior *posterior, size_t at, size_t aim)
{
    size_t cell = at * posterior->problem->aim_count + aim;
    return (Observations){posterior->points + at * posterior->problem->dimension_count, posterior->seen[cell],
                          posterior->priors[cell]};
}

static bool keep_nearest(Refit *refit, Error *error)
{
    const Posterior *posterior = refit->posterior;
    size_t width = posterior->problem->dimension_count;
    if (!(refit->points = NEW(double, refit->count *width, error)) ||
        !find_nearest(posterior, refit->centre, refit->kept, refit->count, error))
        return false;
    for (size_t i = 0; i < refit->count; i++)
        memcpy(refit->points + i * width, posterior->points + refit->kept[i] * width, width * sizeof(double));
    return true;
}

/* Whether an outcome is an amount is judged once, on the first designs: the later ones crowd around the target. */
static Link choose_link(const Posterior *posterior, size_t aim, const Observations *observed, size_t count)
{
    if (posterior->is_rate[aim])
        return LINK_LOGIT;
    if (posterior->model || (posterior->ranked_count > 0 && gp_link(posterior->processes[aim]) != LINK_LOG))
        return LINK_IDENTITY;
    Summary values = {0}, logarithms = {0};
    for (size_t i = 0; i < count; i++) {
        if (observed[i].seen.mean <= 0)
            return LINK_IDENTITY;
        summary_add(&values, observed[i].seen.mean);
        summary_add(&logarithms, portable_log(observed[i].seen.mean));
    }
    /* Box and Cox's test: are the logarithms more nearly normal? */
    bool skewed = summary_sd(&logarithms) * portable_exp(logarithms.mean) < summary_sd(&values);
    return skewed || posterior->ranked_count > 0 ? LINK_LOG : LINK_IDENTITY;
}

static bool refit_aim(void *context, size_t aim, size_t worker, Error *error)
{
    (void)worker, (void)error;
    const Refit *refit = context;
    Posterior *posterior = refit->posterior;
    if (!posterior->processes[aim])
        return true;
    Observations observed[POSTERIOR_POINTS];
    for (size_t i = 0; i < refit->count; i++)
        observed[i] = observations_at(posterior, refit->kept[i], aim);
    double *means = posterior->means + aim * POSTERIOR_POINTS;
    gp_set_link(posterior->processes[aim], choose_link(posterior, aim, observed, refit->count));
    gp_fit(posterior->processes[aim], observed, refit->count, refit->centre, posterior->best_outcomes[aim]);
    gp_predict(posterior->processes[aim], refit->points, refit->count, false, means,
               posterior->variances + aim * POSTERIOR_POINTS);
    for (size_t i = 0; i < refit->count; i++)
        means[i] += observed[i].prior;
    return true;
}

static void rank_points(Posterior *posterior, const Refit *refit)
{
    const Problem *problem = posterior->problem;
    double losses[POSTERIOR_POINTS], distances[POSTERIOR_POINTS], *means = posterior->row,
                                                                  *variances = means + problem->aim_count;
    size_t order[POSTERIOR_POINTS];
    for (size_t i = 0; i < refit->count; i++) {
        for (size_t k = 0; k < problem->aim_count; k++) {
            means[k] = posterior->means[k * POSTERIOR_POINTS + i];
            variances[k] = posterior->variances[k * POSTERIOR_POINTS + i] +
                           posterior_surprise(posterior, refit->kept[i], k, means[k]);
        }
        distances[i] = problem_distance(problem, means, variances);
        losses[i] = problem_loss(problem, refit->points + i * problem->dimension_count, means, variances);
    }
    gsl_sort_index(order, losses, 1, refit->count);
    posterior->ranked_count = 0;
    for (size_t i = 0; i < refit->count; i++) {
        if (!posterior_allows(posterior, refit->points + order[i] * problem->dimension_count))
            continue;
        for (size_t k = 0; posterior->ranked_count == 0 && k < problem->aim_count; k++)
            posterior->best_outcomes[k] = posterior->means[k * POSTERIOR_POINTS + order[i]];
        if (posterior->ranked_count == 0)
            posterior->best_distance = distances[order[i]];
        posterior->ranked[posterior->ranked_count++] = refit->kept[order[i]];
    }
}

bool posterior_update(Posterior *posterior, Pool *pool, Error *error)
{
    if (posterior->ranked_count == 0 || !posterior_allows(posterior, posterior_ranked_point(posterior, 0)))
        trust_observations(posterior);
    Refit refit = {posterior, posterior_ranked_point(posterior, 0), .count = MIN(posterior->count, POSTERIOR_POINTS)};
    bool ok = keep_nearest(&refit, error) && pool_run(pool, posterior->problem->aim_count, refit_aim, &refit, error) &&
              validity_fit(&posterior->validity, refit.points, refit.count, refit.centre, error);
    if (ok)
        rank_points(posterior, &refit);
    free(refit.points);
    return ok;
}
