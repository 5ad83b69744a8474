/* Shots, recoil, reloads and damage. */
#include "base/maths.h"
#include "shooter/duel.h"

static void cool(const Duel *duel, Bot *bot)
{
    double factor = duel->cooling;
    for (Time ticks = (duel->now - bot->heat_at) / TICK; ticks; ticks >>= 1) {
        if (ticks & 1)
            bot->heat *= factor;
        factor *= factor;
    }
    bot->heat_at = duel->now;
}

/* Rolls four bullets at a time, one in each 16 bits of a word: a roll of 15 bits, plus the chance on
 * the same scale, carries into the sixteenth for a hit. */
static int count_hits(Random *random, int bullets, double chance)
{
    const uint64_t lanes = 0x0001000100010001U;
    uint64_t threshold = (uint64_t)(int)(MIN(chance, 1) * 0x8000 + 0.5) * lanes, hits = 0;
    for (; bullets > 0; bullets -= 4) {
        uint64_t carries = ((random_bits(random) & 0x7fff * lanes) + threshold) >> 15 & lanes;
        hits += bullets < 4 ? carries >> 16 * (4 - bullets) : carries;
    }
    return (int)(hits * lanes >> 48);
}

/* Fires the shots that fall within this tick, and returns the bullets that hit. */
static int fire_shots(Duel *duel, Bot *bot, double chance)
{
    Time shot_at = duel_after(duel, bot->fire_at, 0);
    int hits = 0;
    cool(duel, bot);
    do {
        hits += count_hits(&duel->random, bot->weapon.bullets, chance / heat_penalty(bot->heat));
        bot->heat += bot->weapon.kick;
        shot_at += bot->shot_time;
    } while (--bot->ammo > 0 && shot_at <= duel->now);
    bot->fire_at = bot->loaded_at = shot_at;
    return hits;
}

static void reload(const Duel *duel, Bot *bot)
{
    bot->ammo = bot->weapon.clip;
    bot->fire_at = bot->loaded_at = MAX(bot->loaded_at, duel->now + duel->reload_time);
    duel_report(duel, bot, EVENT_RELOAD, NAN);
}

static void hurt(const Duel *duel, Bot *target, double damage)
{
    double absorbed = MIN(damage, target->armor), left = target->hp - (damage - absorbed);
    target->armor -= absorbed;
    /* Bullets whose damage adds up to the hit points must kill, however the sum was rounded. */
    target->hp = left > 1e-6 ? left : 0;
    duel_report(duel, target, EVENT_HURT, damage);
}

void combat_fire(Duel *duel, Bot *bot)
{
    Bot *target = bot->opponent;
    int distance = squared_distance(bot->place, target->place);
    double chance = weapon_chance(&bot->weapon, distance) / (target->moving ? target->evasion : 1);
    double damage = fire_shots(duel, bot, chance) * bot->weapon.bullet_damage;
    if (duel->now < bot->boost_until)
        damage *= duel->rules->damage_factor;
    duel_report(duel, bot, EVENT_SHOT, damage);
    if (bot->ammo == 0)
        reload(duel, bot);
    if (damage > 0)
        hurt(duel, target, damage);
    if (target->hp == 0) {
        duel_kill(duel, target);
    } else if (!target->sees && (damage > 0 || distance <= duel->shot_hearing)) {
        senses_alert(duel, target);
        senses_look(duel);
    }
}
