#include "shooter/shooter.h"

#include "shooter/drawing.h"
#include "shooter/features.h"
#include "shooter/levels.h"
#include "shooter/play.h"
#include "shooter/rules.h"

static const char *const outcomes[] = {"rep", "duration", "score", "win", "kills1", "kills2", "finished", NULL};

const Game shooter_game = {
    .name = "shooter",
    .rules = &shooter_rules,
    .stages[STAGE_PLAY] = &shooter_play,
    .levels = &shooter_levels,
    .stages[STAGE_FEATURES] = &shooter_features,
    .drawing = &shooter_drawing,
    .outcomes = outcomes,
};
