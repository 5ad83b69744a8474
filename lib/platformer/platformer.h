/* The platformer of Camilleri, Yannakakis and Dingli (CIG 2016), as a Game. */
#ifndef PLATFORMER_PLATFORMER_H
#define PLATFORMER_PLATFORMER_H

#include "game/game.h"

extern const Game platformer_game;

#endif
