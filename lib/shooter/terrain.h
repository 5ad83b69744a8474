/* A level made ready for play: paths and lines of sight, worked out on demand and kept in bounded
 * memory. A terrain belongs to one thread, and serves one level after another. */
#ifndef SHOOTER_TERRAIN_H
#define SHOOTER_TERRAIN_H

#include "shooter/arena.h"

typedef struct Terrain Terrain;

Terrain *terrain_new(Error *error);
/* Takes NULL too. */
void terrain_free(Terrain *terrain);

/* Each copies the level, and refuses one that cannot be played. Loading the level that is there
 * already costs a comparison and keeps the cache. */
bool terrain_load(Terrain *terrain, const char *level, Error *error);
bool terrain_load_arena(Terrain *terrain, const Arena *arena, Error *error);

#endif
