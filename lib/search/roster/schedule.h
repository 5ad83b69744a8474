/* Who plays next, where, and with what values.
 *
 * One against one follows a round robin that goes on from round to round, so that each character meets every other as
 * evenly as the budget allows and the luck of the draw adds almost nothing. A pairing alternates sides and goes through
 * the contexts in turn. Teams are dealt from a shuffled deck. Those in little doubt sit some of their turns out. */
#ifndef SEARCH_ROSTER_SCHEDULE_H
#define SEARCH_ROSTER_SCHEDULE_H

#include "search/roster/patch.h"

/* roster_schedule_free is due even after a failure. */
typedef struct {
    const RosterProblem *problem;
    Random random;
    size_t *deck, *offsets; /* the characters, and the distances between opponents in the deck; both shuffled */
    size_t turn, dealt;
    float *credits;  /* by pairing, or with teams by character: it plays when this reaches 1 */
    uint32_t *plays; /* by pairing */
} RosterSchedule;

bool roster_schedule_open(RosterSchedule *schedule, const RosterProblem *problem, Random random, Error *error);
void roster_schedule_free(RosterSchedule *schedule);

/* Sets the match's characters and context, and gives them the plan's values. With `evenly`, doubt plays no part. */
void roster_schedule_next(RosterSchedule *schedule, const RosterPatch *patch, bool evenly, RosterMatch *match);
/* Moves every value a little at random, which is how the model learns what parameters are worth. The moves shrink as
 * `progress` goes from 0 to 1, and keep the constraints. Where the patch has candidates, the values are those of one.
 */
void roster_schedule_vary(RosterSchedule *schedule, const RosterPatch *patch, double progress, RosterMatch *match);

#endif
