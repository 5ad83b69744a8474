/* One deathmatch between two bots. */
#ifndef SHOOTER_MATCH_H
#define SHOOTER_MATCH_H

#include "shooter/class.h"
#include "shooter/terrain.h"

typedef struct {
    double duration;   /* seconds */
    double score, win; /* player 1's share of the kills; 1, 0.5 or 0 */
    int kills[PLAYERS];
    bool finished; /* false where the clock stopped it */
} MatchOutcome;

/* Plays on the terrain's level, and allocates nothing. The outcome depends on the arguments alone,
 * not on what the terrain has cached. */
MatchOutcome match_play(Terrain *terrain, const ShooterClass classes[PLAYERS], const ShooterRules *rules,
                        Random *random);

#endif
