#include "search/roster/roughness.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

/* In standard deviations by which chi-square passes its mean. It is high, since the test is repeated in every round. */
static const double CLEARLY = 3.5;
/* Less variance of log odds does no harm, and a smooth curve that the model lacks may cause it. */
static const double LEAST_VARIANCE = 0.01;
/* With less information than some twenty matches have, a side says nothing. */
static const double LEAST_INFORMATION = 5;

static size_t cell_count(const RosterProblem *problem)
{
    return problem->width * problem->count * problem->count * VALUE_SIDES;
}

bool roughness_open(Roughness *roughness, const RosterProblem *problem, Error *error)
{
    roughness->problem = problem;
    return (roughness->residuals = NEW(Residuals, cell_count(problem), error));
}

void roughness_free(Roughness *roughness)
{
    free(roughness->residuals);
}

void roughness_add(Roughness *roughness, size_t character, size_t parameter, size_t opponent, ValueSide side,
                   Residuals match)
{
    size_t count = roughness->problem->count;
    Residuals *sum = &roughness->residuals[((parameter * count + character) * count + opponent) * VALUE_SIDES + side];
    sum->surprise += match.surprise;
    sum->information += match.information;
    sum->variance += match.variance;
}

static double mean_variance(const Residuals *side)
{
    return side->variance / (side->information * side->information);
}

/* Cochran's Q between the sides, over all pairings, as standard deviations above its mean. It is 0 where DerSimonian
 * and Laird's estimate of the variance between the sides is too small to matter. */
static double excess(const Roughness *roughness, size_t parameter)
{
    size_t pairs = roughness->problem->count * roughness->problem->count;
    double chi_square = 0, freedom = 0, precision = 0;
    for (size_t pair = 0; pair < pairs; pair++) {
        const Residuals *sides = roughness->residuals + (parameter * pairs + pair) * VALUE_SIDES;
        for (const Residuals *moved = sides + VALUE_BELOW; moved < sides + VALUE_SIDES; moved++) {
            if (sides->information < LEAST_INFORMATION || moved->information < LEAST_INFORMATION)
                continue;
            double gap = moved->surprise / moved->information - sides->surprise / sides->information;
            double weight = 1 / (mean_variance(moved) + mean_variance(sides));
            chi_square += weight * gap * gap;
            precision += weight;
            freedom++;
        }
    }
    return chi_square - freedom > LEAST_VARIANCE * precision ? (chi_square - freedom) / sqrt(2 * freedom) : 0;
}

void roughness_update(Roughness *roughness)
{
    for (size_t p = 0; p < roughness->problem->width; p++)
        roughness->found |= excess(roughness, p) > CLEARLY;
    memset(roughness->residuals, 0, cell_count(roughness->problem) * sizeof *roughness->residuals);
}
