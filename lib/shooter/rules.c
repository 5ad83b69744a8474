#include "shooter/rules.h"

#include "shooter/arena.h"
#include "shooter/class.h"

_Static_assert(sizeof(ShooterRules) <= sizeof(RuleValues), "the rules must fit a RuleValues");

/* clang-format off */
#define BOUND(name, field, whole, fallback, low, high, unit, meaning) \
    {name, offsetof(ShooterRules, field), whole, fallback, low, high, unit, meaning}
#define BOUNDS(name, parameter, whole, min, max, low, high, unit, what) \
    BOUND(name "_min", class_min[parameter], whole, min, low, high, unit, "least " what " of a class"), \
    BOUND(name "_max", class_max[parameter], whole, max, low, high, unit, "greatest " what " of a class")
/* clang-format on */
#define REAL(...) RULE(ShooterRules, __VA_ARGS__)
#define WHOLE(...) RULE_WHOLE(ShooterRules, __VA_ARGS__)

static const Rule table[] = {
    WHOLE(width, 20, SIDE_MIN, SIDE_MAX, "tiles", "width of a generated level"),
    WHOLE(height, 20, SIDE_MIN, SIDE_MAX, "tiles", "height of a generated level"),
    REAL(stair_chance, 0.2, 0, 1, "probability", "that a place fit for stairs gets them"),
    REAL(powerup_chance, 0.33, 0, 1, "probability", "that a cell of the sketch gets a powerup"),

    BOUNDS("hp", CLASS_HP, false, 125, 300, 1, 1e6, "hit points", "health"),
    BOUNDS("speed", CLASS_SPEED, false, 77, 133, 1, 1000, "%", "speed"),
    BOUNDS("damage", CLASS_DAMAGE, false, 7, 150, 0, 1e6, "hit points", "damage per shot"),
    BOUNDS("accuracy", CLASS_ACCURACY, false, 0, 1, 0, 1, "share", "accuracy"),
    BOUNDS("rof", CLASS_ROF, false, 0.5, 40, 0.01, 1000, "shots/s", "rate of fire"),
    BOUNDS("clip", CLASS_CLIP, true, 1, 200, 1, 1e6, "shots", "clip size"),
    BOUNDS("bullets", CLASS_BULLETS, true, 1, 10, 1, 100, "bullets", "count of bullets per shot"),

    WHOLE(kill_limit, 20, 1, 10000, "kills", "by both players together, which end the match"),
    REAL(time_limit, 600, 1, 86400, "s", "at which an unfinished match is stopped"),
};

_Static_assert(COUNT_OF(table) * sizeof(double) == sizeof(ShooterRules), "every field needs a rule");

static bool check(const void *values, Error *error)
{
    const ShooterRules *rules = values;
    for (int i = 0; i < CLASS_RANGE; i++) {
        const char *name = class_parameters[i].name;
        if (rules->class_min[i] > rules->class_max[i])
            return fail(error, "the rule %s_min is %g, above %s_max, which is %g", name, rules->class_min[i], name,
                        rules->class_max[i]);
    }
    return true;
}

const RuleTable shooter_rules = {table, COUNT_OF(table), check};
