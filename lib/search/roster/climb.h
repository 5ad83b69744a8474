/* Stochastic hill climbing of a whole roster, one character at a time, on the processes of its pairings (matchups.h).
 * A move changes a value or two, or takes values that were played, and then restores the character's strength with
 * another value. What is left of it is a change in who counters whom. */
#ifndef SEARCH_ROSTER_CLIMB_H
#define SEARCH_ROSTER_CLIMB_H

#include "search/roster/adjust.h"
#include "search/roster/matchups.h"

/* It borrows everything. A roster is [count][stride]. */
typedef struct {
    const RosterAims *aims;
    const RosterModel *models; /* by outcome */
    const Matchups *matchups;
    Adjuster *adjuster;
    Random random;
    double progress; /* of the search: doubt costs more as it goes on */
    /* If set, a roster costs more the less likely it is to meet every aim. If not, it costs its squared misses where
     * every prediction errs for the worse, which keeps it to what has been played. */
    bool explores;
    double *roster; /* set by climb_start */
} RosterClimb;

/* Makes this the roster that the others work on, and returns its cost. Values thought to be invalid are replaced. */
double climb_start(RosterClimb *climb, double *roster);
void climb_improve(RosterClimb *climb);
/* Gives the character values some way off, of about the same strength. */
void climb_scatter(RosterClimb *climb, size_t character);
/* Whether the character is expected to miss one of its aims. */
bool climb_misses(const RosterClimb *climb, size_t character);

#endif
