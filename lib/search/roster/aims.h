/* What a roster search aims at: win rates against the field, win rates of pairings, and other outcomes. */
#ifndef SEARCH_ROSTER_AIMS_H
#define SEARCH_ROSTER_AIMS_H

#include "search/roster/problem.h"
#include "search/win_rates.h"

/* Each pairing needs matches of its own, and their number grows with the square. */
enum { MATCHUP_ROSTER_MAX = 64, ROSTER_OUTCOMES_MAX = 16 };

/* Owns everything; roster_aims_free is due even after a failure. */
typedef struct {
    Goal goal; /* its outcomes are the targets, and last of all `win` */
    size_t outcome_count, win;
    RosterAim overall;
    RosterAim *pairs; /* [count][count], for the first's win rate; NULL without --matchups and --matrix */
    RosterAim targets[ROSTER_OUTCOMES_MAX];
    Aim wishes[ROSTER_OUTCOMES_MAX];        /* the targets as they were given */
    double allowances[ROSTER_OUTCOMES_MAX]; /* in units of their scales */
} RosterAims;

bool roster_aims_load(RosterAims *aims, const RosterProblem *problem, const Tool *tool, const SearchOptions *options,
                      Error *error);
void roster_aims_free(RosterAims *aims);
/* A target's slack may depend on what the outcome looks like. outcomes: [count][outcome_count]. */
void roster_aims_settle(RosterAims *aims, const double *outcomes, size_t count);

#endif
