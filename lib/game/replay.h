/* One traced match as an SVG animation that loops. It uses SMIL, so it plays in an img element too. */
#ifndef GAME_REPLAY_H
#define GAME_REPLAY_H

#include "game/sheet.h"
#include "game/trace.h"

enum { SIGHTINGS_MAX = 1 << 20 };

/* {0} is empty; set `count` to 0 to begin another match. */
typedef struct {
    Sighting *sightings; /* owned */
    size_t count, capacity;
} Replay;

bool replay_add(Replay *replay, const Sighting *sighting, Error *error);
/* Adds to the panel's body and remark. A `speed` of 0 is real time, or as much faster as fits a minute. */
bool replay_draw(const Replay *replay, double speed, Sheet *sheet, Panel *panel, Error *error);
void replay_free(Replay *replay);

#endif
