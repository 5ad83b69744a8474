/* Bayesian optimisation of a roster in a game with breakpoints. Each round plays a few candidate rosters. A pairing
 * depends on only two characters, so its process (matchups.h) also judges rosters that were never played.
 *
 * Steps make for many local optima, so the search starts from several rosters, and drops the worst of these starts
 * round by round. Each plays its best roster so far. The candidates that are left over explore near those. Before the
 * next one is chosen, results for a candidate are drawn from the posterior and taken as seen, which spreads them out.
 * The last revision only chooses among rosters that were played. */
#ifndef SEARCH_ROSTER_CANDIDATES_H
#define SEARCH_ROSTER_CANDIDATES_H

#include "search/roster/climb.h"

/* Set the climb's aims, models and adjuster, and the rest to 0; roster_candidates_free is due before the models'. */
typedef struct {
    RosterClimb climb;
    Matchups matchups;
    size_t count, start_count; /* with a count of 0, the next revision starts afresh from the plan */
    double *values;            /* [count][characters][stride]; candidate k belongs to start k % start_count */
    double *bests;             /* [start_count][characters][stride]: each start's best roster, the best of all first */
} RosterCandidates;

/* After the models have been fitted: improves the plan, says of each character whether it is expected to miss an aim,
 * and chooses the next round's candidates. `matches` is about how many that round will have. */
bool roster_candidates_revise(RosterCandidates *candidates, double progress, size_t matches, double *plan, bool *stuck,
                              Error *error);
/* A random one, as [characters][stride]. */
const double *roster_candidates_draw(const RosterCandidates *candidates, Random *random);
void roster_candidates_free(RosterCandidates *candidates);

#endif
