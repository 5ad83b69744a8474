/* What the smooth model misses in a game with breakpoints: a Gaussian process for each pairing in each context group,
 * over the positions x of both characters' values. Its mean is the smooth model's log odds, and its covariance is
 *
 *     level^2  +  sum over d of (deviation slope_d)^2 (x_d - c_d) (x'_d - c_d)  +  step^2 exp(-sum of r_d |x_d - x'_d|)
 *
 * where c is the plan. The last part stands for the steps. The logarithm of a roughness r_d is the sum of a term for
 * the parameter, one for the character that has it, and one for the opponent, all fitted by marginal likelihood.
 * So it learns which values can be moved safely and which must be tried. */
#ifndef SEARCH_ROSTER_MATCHUPS_H
#define SEARCH_ROSTER_MATCHUPS_H

#include "search/roster/model.h"

typedef struct MatchupProcess MatchupProcess;

/* Set the first field, and the rest to 0; matchups_free is due. */
typedef struct {
    const RosterModel *model;
    MatchupProcess *processes; /* [pair][group] */
    double *terms;             /* of the roughness: [1 + 2 count][width] */
} Matchups;

/* Two characters with their values, in a context group. */
typedef struct {
    size_t characters[SIDES], group;
    const double *values[SIDES];
} Matchup;

/* After each fit of the smooth model. It leaves room for `spare` calls of matchups_suppose for each process. */
bool matchups_fit(Matchups *matchups, const MatchHistory *history, size_t spare, Error *error);
void matchups_free(Matchups *matchups);

/* The expected log odds that the first character wins. Their variance takes far longer, so it may be NULL. */
double matchups_predict(const Matchups *matchups, Matchup matchup, double *variance);
/* Adds, until the next fit, a result of so many matches that is drawn from the posterior. */
void matchups_suppose(Matchups *matchups, Matchup matchup, double matches, Random *random);
/* Sets `values` to some that the character has played with, at random. It leaves them where there are none. */
void matchups_recall(const Matchups *matchups, size_t character, Random *random, double *values);

#endif
