#include "search/roster/schedule.h"

#include <string.h>

#include "base/memory.h"
#include "num/exp.h"
#include "space/pairings.h"

/* How far a side's values move in all, in log odds, at the start and at the end. Wider tells more about slopes, and
 * narrower suffers less where the game is not linear. */
static const double FIRST_SPREAD = 0.6, LAST_SPREAD = 0.2;
/* The limit for one value, as a share of its range, at the start; it shrinks alike. */
static const double WIDEST = 0.15;
/* For pairings, only about this many values of a character move in one match, so that each is mostly seen as planned.
 */
static const double PAIRWISE_MOVES = 1.5;
enum { VARY_TRIES = 12 };

bool roster_schedule_open(RosterSchedule *schedule, const RosterProblem *problem, Random random, Error *error)
{
    size_t count = problem->count, slots = problem->team > 1 ? count : count * (count / 2);
    *schedule = (RosterSchedule){.problem = problem, .random = random};
    if (!(schedule->deck = NEW(size_t, count, error)) || !(schedule->offsets = NEW(size_t, count / 2, error)) ||
        !(schedule->credits = NEW(float, slots, error)) || !(schedule->plays = NEW(uint32_t, slots, error)))
        return false;
    for (size_t i = 0; i < count; i++)
        schedule->deck[i] = i;
    for (size_t i = 0; i < count / 2; i++)
        schedule->offsets[i] = i + 1;
    for (size_t slot = 0; slot < slots; slot++) {
        schedule->credits[slot] = (float)random_unit(&schedule->random);
        schedule->plays[slot] = 2 * (uint32_t)random_below(&schedule->random, problem->context_count);
    }
    random_shuffle(&schedule->random, schedule->deck, count, sizeof *schedule->deck);
    random_shuffle(&schedule->random, schedule->offsets, count / 2, sizeof *schedule->offsets);
    return true;
}

void roster_schedule_free(RosterSchedule *schedule)
{
    free(schedule->deck);
    free(schedule->offsets);
    free(schedule->credits);
    free(schedule->plays);
}

static bool takes_turn(float *credit, double doubt)
{
    *credit += (float)doubt;
    if (*credit < 1)
        return false;
    *credit -= 1;
    return true;
}

static void next_pairing(RosterSchedule *schedule, const RosterPatch *patch, bool evenly, RosterMatch *match)
{
    size_t count = schedule->problem->count;
    for (;;) {
        size_t slot = schedule->turn++ % (count * (count / 2)), place = slot % count;
        size_t offset = schedule->offsets[slot / count], i = schedule->deck[place];
        size_t j = schedule->deck[(place + offset) % count];
        if (2 * offset == count && place >= offset)
            continue; /* it would be each pairing's second turn */
        double doubt =
            patch->pair_doubts ? patch->pair_doubts[i * count + j] : (patch->doubts[i] + patch->doubts[j]) / 2;
        if (!takes_turn(&schedule->credits[slot], evenly ? 1 : doubt))
            continue;
        uint32_t play = schedule->plays[slot]++;
        match->characters[play % 2] = i;
        match->characters[1 - play % 2] = j;
        match->context = play / 2 % schedule->problem->context_count;
        return;
    }
}

static void next_teams(RosterSchedule *schedule, const RosterPatch *patch, bool evenly, RosterMatch *match)
{
    const RosterProblem *problem = schedule->problem;
    size_t count = problem->count, team = problem->team;
    match->context = schedule->turn++ % problem->context_count;
    if (count < SIDES * team) {
        pairings_draw_team(count, match->characters, 0, team, NULL, 0, &schedule->random);
        pairings_draw_team(count, match->characters + team, 0, team, NULL, 0, &schedule->random);
        return;
    }
    for (size_t seats = 0; seats < SIDES * team;) {
        if (schedule->dealt % count == 0)
            random_shuffle(&schedule->random, schedule->deck, count, sizeof *schedule->deck);
        size_t character = schedule->deck[schedule->dealt++ % count], seat = 0;
        while (seat < seats && match->characters[seat] != character)
            seat++;
        if (seat == seats && takes_turn(&schedule->credits[character], evenly ? 1 : patch->doubts[character]))
            match->characters[seats++] = character;
    }
    /* Those in most doubt are dealt sooner, and must not get side 1 for it. */
    random_shuffle(&schedule->random, match->characters, SIDES * team, sizeof *match->characters);
}

void roster_schedule_next(RosterSchedule *schedule, const RosterPatch *patch, bool evenly, RosterMatch *match)
{
    const RosterProblem *problem = schedule->problem;
    (problem->team > 1 ? next_teams : next_pairing)(schedule, patch, evenly, match);
    for (size_t seat = 0; seat < SIDES * problem->team; seat++)
        memcpy(match->values + seat * problem->stride, patch->plan + match->characters[seat] * problem->stride,
               problem->stride * sizeof *match->values);
}

static void vary_seat(RosterSchedule *schedule, const RosterPatch *patch, double spread, size_t character,
                      double *values)
{
    const RosterProblem *problem = schedule->problem;
    const RosterModel *model = &patch->models[patch->aims->win];
    const Parameter *ranges = problem->ranges + character * problem->width;
    const double *planned = patch->plan + character * problem->stride;
    size_t open = 0;
    for (size_t p = 0; p < problem->width; p++)
        open += ranges[p].max > ranges[p].min;
    double moves = model->pairwise ? MIN(PAIRWISE_MOVES, (double)open / 2) : (double)open;
    double each = spread / sqrt(MAX(moves, 1) * (double)problem->team), widest = WIDEST * spread / FIRST_SPREAD;
    for (int try = 0; try < VARY_TRIES; try++) {
        for (size_t p = 0; p < problem->width; p++) {
            double slope = fabs(roster_model_slope(model, character, ANY_OPPONENT, 0, problem->features[p]));
            bool steep = ranges[p].kind != PARAMETER_CHOICE && slope * widest > each;
            values[p] = planned[p];
            if (ranges[p].max > ranges[p].min &&
                (!model->pairwise || random_chance(&schedule->random, moves / (double)open)))
                values[p] =
                    roster_vary(problem, character, p, planned[p], steep ? each / slope : widest, &schedule->random);
        }
        if (constraints_violation(&problem->constraints, values) == 0 &&
            !match_history_suspects(patch->history, character, values))
            return;
    }
    memcpy(values, planned, problem->width * sizeof *values);
}

void roster_schedule_vary(RosterSchedule *schedule, const RosterPatch *patch, double progress, RosterMatch *match)
{
    double spread = FIRST_SPREAD + (LAST_SPREAD - FIRST_SPREAD) * progress;
    size_t stride = schedule->problem->stride;
    const double *candidate =
        patch->candidates.count ? roster_candidates_draw(&patch->candidates, &schedule->random) : NULL;
    for (size_t seat = 0; seat < SIDES * schedule->problem->team; seat++) {
        size_t character = match->characters[seat];
        if (candidate)
            memcpy(match->values + seat * stride, candidate + character * stride, stride * sizeof *candidate);
        else
            vary_seat(schedule, patch, spread, character, match->values + seat * stride);
    }
}
