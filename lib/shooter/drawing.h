/* How shooter levels look, in a terminal and in SVG. */
#ifndef SHOOTER_DRAWING_H
#define SHOOTER_DRAWING_H

#include "game/drawing.h"

extern const Drawing shooter_drawing;

#endif
