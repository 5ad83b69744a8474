#include "shooter/levels.h"

#include "shooter/check.h"
#include "shooter/generator.h"

static bool generate(const void *rules, Random *random, Buffer *level, Error *error)
{
    Arena arena;
    arena_generate(&arena, rules, random);
    arena_format(&arena, level);
    return buffer_check(level, error);
}

static bool check(const char *level, const Notes *warnings, Error *error)
{
    Arena arena;
    return arena_parse(&arena, level, error) && arena_check(&arena, NULL, warnings, error);
}

const Levels shooter_levels = {.generate = generate, .check = check};
