/* How a search for an extreme looks around. It climbs several peaks before it commits to one, and it observes the
 * flanks of a peak, which say more about where the top is than the top itself does. All of this works on the posterior
 * mean, after posterior_update, and only where there is no model. `within` is the problem, with the constraints that
 * the point is to keep. */
#ifndef OPTIMIZE_BAYES_BASINS_H
#define OPTIMIZE_BAYES_BASINS_H

#include "optimize/bayes/posterior.h"

/* Fills `leaders` with the places in the ranking of the best points that lie well apart, best first, and returns their
 * number, from 1 to `most`. */
size_t basins_find(const Posterior *posterior, size_t *leaders, size_t most);
/* Moves a point to the top of its peak, by compass search. */
void basins_climb(Posterior *posterior, const Problem *within, double *point);
/* Moves a point from the top to a random place that is expected to be lower by a few times the noise. */
void basins_walk(Posterior *posterior, const Problem *within, double *point, Random *random);
/* The deviation of one observation of the extremes, as loss. */
double basins_noise(const Posterior *posterior);

#endif
