/* From the models to a plan: the values that each character should have next, and where the doubt still lies.
 *
 * Win rates against the field only say how strong characters are relative to each other, so the patch first chooses
 * the common strength, the par, that needs the least change. Each character is then brought to par on its own, which
 * is why one that cannot get there does not drag the others. Pairings are met by adjusting each character in turn. */
#ifndef SEARCH_ROSTER_PATCH_H
#define SEARCH_ROSTER_PATCH_H

#include "search/roster/candidates.h"

/* roster_patch_free is due even after a failure. */
typedef struct {
    const RosterProblem *problem;
    const RosterAims *aims;
    const MatchHistory *history;
    RosterModel models[ROSTER_OUTCOMES_MAX]; /* by outcome; one without an aim stays closed */
    Adjuster adjuster;
    double *plan; /* [count][stride]; it starts as today's roster, moved to keep the constraints */
    /* Set by roster_patch_revise. */
    double *doubts;      /* by character, from 0 to 1: how much more matches would tell */
    double *pair_doubts; /* [count][count], or NULL where no pairing has an aim */
    bool *stuck;         /* by character: the plan is expected to miss one of its aims */
    /* Scratch, [count][groups] each: the log odds against the field at the model's centre, what a unit of strength adds
     * to them, and the part of them that is taken to be luck. */
    double *odds, *gains, *luck;
    double pars[ROSTER_GROUPS_MAX];
    Demand *demands;
    RosterCandidates candidates; /* in a game with breakpoints, what is played next */
} RosterPatch;

bool roster_patch_open(RosterPatch *patch, const RosterAims *aims, const MatchHistory *history, bool stay_close,
                       Error *error);
void roster_patch_free(RosterPatch *patch);
/* Refits the models and improves the plan. `progress` is the share of the search's matches that has been played: early
 * plans are bold, since later matches will correct them. `matches` is about how many the next round will have. */
bool roster_patch_revise(RosterPatch *patch, double progress, size_t matches, Error *error);

#endif
