/* How a game's levels look. Heat maps, traces and page layout are drawn over this by shared code. */
#ifndef GAME_DRAWING_H
#define GAME_DRAWING_H

#include "base/buffer.h"

typedef struct {
    /* Lines for a terminal, with ANSI colours if `colour`. */
    bool (*text)(const char *level, bool colour, Buffer *picture, Error *error);
    /* SVG elements, one user unit to a tile, with the top left corner at 0,0. */
    bool (*svg)(const char *level, Buffer *picture, Error *error);
} Drawing;

#endif
