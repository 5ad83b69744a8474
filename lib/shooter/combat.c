/* Shots, recoil, reloads and damage. */
#include "base/maths.h"
#include "shooter/duel.h"

static void cool(const Duel *duel, Bot *bot)
{
    uint64_t ticks = (uint64_t)(duel->now - bot->heat_at) / TICK;
    bot->heat *= ticks < COOLING_TICKS ? duel->cooling[ticks] : portable_pow(duel->cooling[1], (double)ticks);
    bot->heat_at = duel->now;
}

/* Rolls four bullets at a time, one in each 16 bits of a word: a roll of 15 bits, plus the chance on
 * the same scale, carries into the sixteenth for a hit. */
static int count_hits(Random *random, int bullets, double chance)
{
    const uint64_t lanes = 0x0001000100010001U;
    uint64_t threshold = (uint64_t)(int)(chance * 0x8000 + 0.5) * lanes, hits = 0, carries = 0;
    for (; bullets > 0; bullets -= 4) {
        hits += carries;
        carries = ((random_bits(random) & 0x7fff * lanes) + threshold) >> 15 & lanes;
    }
    hits += carries >> 16 * -bullets; /* without the rolls that no bullet needed */
    uint64_t pairs = (hits & 0x0000ffff0000ffffU) + (hits >> 16 & 0x0000ffff0000ffffU);
    return (int)((pairs & UINT32_MAX) + (pairs >> 32));
}

static void reload(const Duel *duel, Bot *bot)
{
    bot->ammo = bot->weapon.clip;
    bot->fire_at = bot->loaded_at = MAX(bot->loaded_at, duel->now + duel->reload_time);
    duel_report(duel, bot, EVENT_RELOAD, NAN);
}

/* Fires the shots that fall within this tick, and returns their damage. Their bullets are rolled
 * together, at the shots' mean chance. */
static double fire_volley(Duel *duel, Bot *bot, int distance)
{
    const Weapon *weapon = &bot->weapon;
    const Bot *target = bot->opponent;
    double cold = weapon_chance(weapon, distance) * (target->moving ? target->exposure : 1), chances = 0;
    Time shot_at = duel_after(duel, bot->fire_at, 0);
    int shots = 0;
    cool(duel, bot);
    do {
        double chance = cold / heat_penalty(bot->heat);
        chances += MIN(chance, 1);
        bot->heat += weapon->kick;
        shot_at += bot->shot_time;
    } while (++shots < bot->ammo && shot_at <= duel->now);
    bot->fire_at = bot->loaded_at = shot_at;
    bot->ammo -= shots;

    double damage = count_hits(&duel->random, shots * weapon->bullets, chances / shots) * weapon->bullet_damage;
    if (duel->now < bot->boost_until)
        damage *= duel->rules->damage_factor;
    duel_report(duel, bot, EVENT_SHOT, damage);
    if (bot->ammo == 0)
        reload(duel, bot);
    return damage;
}

/* Bullets whose damage adds up to the hit points must kill, however the sum was rounded. */
static bool is_lethal(const Bot *target, double damage)
{
    return damage > target->hp + target->armor - 1e-6;
}

static void hurt(const Duel *duel, Bot *target, double damage)
{
    double absorbed = MIN(damage, target->armor);
    target->hp = is_lethal(target, damage) ? 0 : target->hp - (damage - absorbed);
    target->armor -= absorbed;
    if (duel->spectator->see && damage > 0)
        duel_tell(duel, target, EVENT_HURT, damage);
}

void combat_fire(Duel *duel)
{
    Bot *bots = duel->bots;
    int distance = squared_distance(bots[0].place, bots[1].place);
    double taken[PLAYERS] = {0};
    bool startled = false;
    for (int i = 0; i < PLAYERS; i++) {
        if (bots[i].fire_at > duel->now)
            continue;
        Bot *target = &bots[!i];
        taken[!i] = fire_volley(duel, &bots[i], distance);
        if (!target->sees && (taken[!i] > 0 || distance <= duel->shot_hearing)) {
            senses_alert(duel, target);
            startled = true;
        }
    }
    /* Of two lethal volleys, the one drawn to land first stops the other. */
    if (is_lethal(&bots[0], taken[0]) && is_lethal(&bots[1], taken[1]))
        taken[random_bits(&duel->random) & 1] = 0;
    hurt(duel, &bots[0], taken[0]);
    hurt(duel, &bots[1], taken[1]);
    if (bots[0].hp == 0 || bots[1].hp == 0)
        duel_kill(duel, &bots[bots[1].hp == 0]);
    else if (startled)
        senses_look(duel);
}
