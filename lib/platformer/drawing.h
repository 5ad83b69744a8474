/* Platformer levels as terminal text and as SVG. */
#ifndef PLATFORMER_DRAWING_H
#define PLATFORMER_DRAWING_H

#include "game/drawing.h"

extern const Drawing platformer_drawing;

#endif
