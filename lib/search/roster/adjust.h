/* The smallest change to one character that brings its predictions into their zones, with everyone else held still.
 * It minimises
 *
 *     sum over demands of (miss / unit)^2  +  a cost for each value that differs from today's, and for how far
 *
 * by moving one value at a time, and two where that stalls. */
#ifndef SEARCH_ROSTER_ADJUST_H
#define SEARCH_ROSTER_ADJUST_H

#include "search/roster/zone.h"

/* One prediction about the character: base + gain * roster_model_worth(model, character, opponent, group, values). */
typedef struct {
    const RosterModel *model;
    size_t opponent, group;
    double base, gain;
    Zone zone;
} Demand;

/* What holds for every character. Fill it with adjuster_open; adjuster_free is due even after a failure. */
typedef struct {
    const RosterProblem *problem;
    const MatchHistory *history;
    double change_cost; /* of each value that changes */
    double stride;      /* the farthest that a value may move from the model's centre, as a share of its range */
    double caution;     /* from 0 to 1: how much a move along an uncertain slope counts as a miss */
    /* What keeps characters distinct. */
    double *positions; /* [count][width], of the plan */
    double *room;      /* by character: the squared distance that others must keep */
    uint64_t *kinds;   /* by character: a hash of its columns outside the space, and of which it lacks */
    double *scratch;
    size_t scratch_capacity;
} Adjuster;

bool adjuster_open(Adjuster *adjuster, const RosterProblem *problem, const MatchHistory *history, Error *error);
void adjuster_free(Adjuster *adjuster);

/* Whether these values keep --max-changes and the constraints, are distinct, and are not thought to be invalid. */
bool adjuster_allows(const Adjuster *adjuster, size_t character, const double *values);
/* What it costs that they differ from today's. */
double adjuster_change_cost(const Adjuster *adjuster, size_t character, const double *values);
/* Notes that the plan now has these values. */
void adjuster_place(Adjuster *adjuster, size_t character, const double *values);
/* Improves the character's values. There is at least one demand. */
bool adjust_character(Adjuster *adjuster, size_t character, const Demand *demands, size_t count, double *values,
                      Error *error);
/* Moves values that break a constraint to near ones that do not, or fails. */
bool adjust_to_constraints(const RosterProblem *problem, size_t character, double *values, Error *error);

/* Every match meets a target if a match of each character among its own kind does. */
Demand target_demand(const RosterModel *model, RosterAim aim, size_t character, size_t group);
/* The prediction, in log odds. */
double demand_odds(const Demand *demand, size_t character, const double *values);

#endif
