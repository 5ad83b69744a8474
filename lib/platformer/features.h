/* The paper's 18 features: four of the level and fourteen of a play. */
#ifndef PLATFORMER_FEATURES_H
#define PLATFORMER_FEATURES_H

#include "game/stage.h"

extern const Stage platformer_features;

#endif
