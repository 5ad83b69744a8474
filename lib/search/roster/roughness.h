/* Games have breakpoints: one more point of damage may save a whole shot. A smooth model averages over such a step, and
 * would leave the plan on its very edge. This tests, for each parameter, whether the matches in which it was moved
 * disagree with those in which it was not, beyond what the model explains. */
#ifndef SEARCH_ROSTER_ROUGHNESS_H
#define SEARCH_ROSTER_ROUGHNESS_H

#include "search/roster/problem.h"

typedef enum { VALUE_AS_PLANNED, VALUE_BELOW, VALUE_ABOVE, VALUE_SIDES } ValueSide;

typedef struct {
    double surprise, information; /* the weighted sums of win - chance, and of chance (1 - chance) */
    double variance;              /* of the first sum */
} Residuals;

/* {0} finds everything smooth. roughness_free is due even after a failure. */
typedef struct {
    const RosterProblem *problem;
    bool found;           /* some parameter has been rough at some time */
    Residuals *residuals; /* [width][count][opponent][VALUE_SIDES] */
} Roughness;

bool roughness_open(Roughness *roughness, const RosterProblem *problem, Error *error);
void roughness_free(Roughness *roughness);

void roughness_add(Roughness *roughness, size_t character, size_t parameter, size_t opponent, ValueSide side,
                   Residuals match);
/* From what was added since the last time. */
void roughness_update(Roughness *roughness);

#endif
