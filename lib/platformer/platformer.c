#include "platformer/platformer.h"

#include "platformer/check.h"
#include "platformer/drawing.h"
#include "platformer/features.h"
#include "platformer/formats.h"
#include "platformer/generate.h"
#include "platformer/play.h"

static bool generate(const void *rules, Random *random, Buffer *level, Error *error)
{
    return course_generate(rules, random, level, error);
}

static bool check(const char *level, const Notes *warnings, Error *error)
{
    return course_check(level, (Origin){0}, warnings, error);
}

static const Levels levels = {
    .generate = generate, .check = check, .formats = platformer_formats, .format_count = PLATFORMER_FORMATS};

const Game platformer_game = {
    .name = "platformer",
    .rules = &platformer_rules,
    .levels = &levels,
    .stages = {[STAGE_PLAY] = &platformer_play, [STAGE_FEATURES] = &platformer_features},
    .drawing = &platformer_drawing,
    .outcomes = platformer_outcomes,
};
