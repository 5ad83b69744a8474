/* The shooter's named rules. rules.c gives each its default, range, unit and meaning. */
#ifndef SHOOTER_RULES_H
#define SHOOTER_RULES_H

#include "game/rules.h"

/* A class's parameters, in the order of their columns. */
typedef enum {
    CLASS_HP,
    CLASS_SPEED,
    CLASS_DAMAGE,
    CLASS_ACCURACY,
    CLASS_ROF,
    CLASS_CLIP,
    CLASS_BULLETS,
    CLASS_RANGE,
    CLASS_PARAMETERS
} ClassParameter;

typedef struct {
    /* The generator. */
    double width, height, stair_chance, powerup_chance;
    /* The bounds of classes; a weapon's range has none. Read them with class_low and class_high. */
    double class_min[CLASS_RANGE], class_max[CLASS_RANGE];
    /* The match. */
    double kill_limit, time_limit;
} ShooterRules;

extern const RuleTable shooter_rules;

#endif
