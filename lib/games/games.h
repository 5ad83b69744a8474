/* The list of games. */
#ifndef GAMES_GAMES_H
#define GAMES_GAMES_H

#include "game/game.h"

enum { GAMES_MAX = 8 };

/* Ends with NULL. The first is the game of a record that names none. */
extern const Game *const games[];

/* Fails with the names that there are. */
const Game *games_find(const char *name, Error *error);
/* The game that a record names; else `fallback` (as from -g; may be NULL); else the first. A record
 * may be NULL. One that contradicts `fallback` is an error. */
const Game *games_of(const Record *record, const char *fallback, Error *error);

/* Refuses a record whose `game` column (perhaps NO_COLUMN) names another game. */
bool games_confirm(const Game *game, const Record *record, Column column, Error *error);

#endif
