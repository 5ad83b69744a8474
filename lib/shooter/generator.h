/* The paper's level generator (section 3.1.3). Every level is playable: all its walkable tiles reach
 * each other, and its bases are bare ground. */
#ifndef SHOOTER_GENERATOR_H
#define SHOOTER_GENERATOR_H

#include "base/random.h"
#include "shooter/arena.h"
#include "shooter/rules.h"

void arena_generate(Arena *arena, const ShooterRules *rules, Random *random);

#endif
