/* The platformer's engine as pages/engine.js calls it, compiled to WebAssembly. The script sets aside bridge_size
 * bytes for a Bridge, and knows nothing of its layout. Uses no C library. */
#ifndef SURVEY_BRIDGE_H
#define SURVEY_BRIDGE_H

#include <stddef.h>
#include <stdint.h>

typedef struct Bridge Bridge;

size_t bridge_size(void);
/* Where text goes in, for the two loaders, and comes out, from bridge_inputs. */
char *bridge_text(Bridge *bridge);

/* Returns 0 for a level that does not parse. */
int bridge_load_level(Bridge *bridge, size_t length);
/* Returns the number of ticks. */
int bridge_load_inputs(Bridge *bridge, size_t length);

void bridge_start(Bridge *bridge, int lives, int seconds);
/* Plays one tick, and logs its buttons. */
void bridge_step(Bridge *bridge, unsigned buttons);
/* Plays one tick of the loaded inputs. */
void bridge_replay(Bridge *bridge);
/* Codes the log, and returns the length. */
size_t bridge_inputs(Bridge *bridge);

/* The numbers to draw from, in the order that Engine.view in engine.js reads them. */
const int32_t *bridge_view(Bridge *bridge);
int bridge_cell(const Bridge *bridge, int column, int row);
uint32_t bridge_checksum(const Bridge *bridge);

#endif
