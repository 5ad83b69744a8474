#include "optimize/bayes/validity.h"

#include <gsl/gsl_sort.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "optimize/constants.h"

void validity_close(Validity *validity)
{
    free(validity->points);
    gp_free(validity->classifier);
}

bool validity_is_refuted(const Validity *validity, const double *point)
{
    for (size_t i = validity->count; i-- > 0;)
        if (problem_same(validity->problem, validity->points + i * validity->problem->dimension_count, point))
            return true;
    return false;
}

bool validity_add(Validity *validity, const double *point, Error *error)
{
    size_t width = validity->problem->dimension_count;
    if (validity_is_refuted(validity, point))
        return true;
    if (!GROW(validity->points, validity->capacity, (validity->count + 1) * width, error))
        return false;
    memcpy(validity->points + validity->count++ * width, point, width * sizeof *point);
    return true;
}

bool validity_fit(Validity *validity, const double *valid, size_t count, const double *centre, Error *error)
{
    static const Aim label = {.scale = 1};
    size_t width = validity->problem->dimension_count, invalid = MIN(validity->count, POSTERIOR_POINTS / 2);
    if (invalid == 0)
        return true;
    if (!validity->classifier && !(validity->classifier = gp_new(validity->problem, &label, error)))
        return false;
    double *distances = NEW(double, validity->count, error);
    if (!distances)
        return false;
    for (size_t i = 0; i < validity->count; i++)
        distances[i] = problem_apart(validity->problem, validity->points + i * width, centre);
    size_t nearest[POSTERIOR_POINTS / 2], total = MIN(invalid + count, POSTERIOR_POINTS);
    gsl_sort_smallest_index(nearest, invalid, distances, 1, validity->count);
    free(distances);
    Observations labelled[POSTERIOR_POINTS];
    for (size_t i = 0; i < total; i++)
        labelled[i] =
            (Observations){i < invalid ? validity->points + nearest[i] * width : valid + (i - invalid) * width,
                           {1, i >= invalid, 0},
                           0};
    gp_fit(validity->classifier, labelled, total, centre, 0.5);
    return true;
}

double validity_score(const Validity *validity, const double *point)
{
    return validity->classifier ? gp_mean(validity->classifier, point, NULL) : 1;
}
