#include "search/roster/patch.h"

#include <string.h>

#include "base/memory.h"
#include "num/exp.h"

/* The cost of changing a value, against 1 for a miss of one tolerance. So a character is left alone within half the
 * tolerance, or with --stay-close within nearly all of it. */
static const double CHANGE_COST = 0.25, CLOSE_COST = 0.8;
/* A band says what is fair, so a character within this much of it is left alone. */
static const double BAND_KEPT = 0.8;
/* The farthest that a value moves in one round, as a share of its range. Pairings are less linear than strengths. */
static const double STRIDE = 0.35, PAIRWISE_STRIDE = 0.15;
/* For choosing the par, against 1 for changing a character: each unit of log odds that one must move, and one that
 * cannot get there. After this share of the search, the par only follows the plan. */
static const double PAR_SIZE_COST = 0.3, PAR_STUCK_COST = 1, PAR_SETTLES = 0.5;
/* The least share of matches that a character or a pairing gets, against the one in most doubt. */
static const double LEAST_DOUBT = 0.15;
/* Those with nearly the mean doubt sit no turn out, since a whole round robin is worth more than a finer division. */
static const double DOUBT_SLACK = 1.2;
/* In a game with breakpoints, candidates take over from the smooth model between these shares of the search. Sooner the
 * slopes are unknown, and later too few could be played. */
static const double FIRST_SWITCH = 0.15, LAST_SWITCH = 0.8;
enum { PASSES = 3, PAIRWISE_PASSES = 30, PAR_CANDIDATES = 200, MIXTURE_STEPS = 30 };

bool roster_patch_open(RosterPatch *patch, const RosterAims *aims, const MatchHistory *history, bool stay_close,
                       Error *error)
{
    const RosterProblem *problem = history->problem;
    size_t count = problem->count, groups = roster_group_count(problem), cells = count * groups;
    size_t most_demands = groups * (aims->outcome_count + (aims->pairs ? count : 0));
    *patch = (RosterPatch){.problem = problem, .aims = aims, .history = history};
    bool ok = adjuster_open(&patch->adjuster, problem, history, error) &&
              (patch->plan = NEW(double, count * problem->stride, error)) &&
              (patch->doubts = NEW(double, count, error)) && (patch->stuck = NEW(bool, count, error)) &&
              (!aims->pairs || (patch->pair_doubts = NEW(double, count *count, error))) &&
              (patch->odds = NEW(double, cells, error)) && (patch->gains = NEW(double, cells, error)) &&
              (patch->luck = NEW(double, cells, error)) && (patch->demands = NEW(Demand, most_demands, error));
    for (size_t k = 0; ok && k < aims->outcome_count; k++)
        if (k == aims->win || aims->targets[k].wanted)
            ok = roster_model_open(&patch->models[k], problem, k, k == aims->win, k == aims->win && aims->pairs, error);
    if (ok)
        memcpy(patch->plan, problem->today, count * problem->stride * sizeof *patch->plan);
    for (size_t i = 0; ok && i < count; i++) {
        patch->doubts[i] = 1;
        for (size_t j = 0; aims->pairs && j < count; j++)
            patch->pair_doubts[i * count + j] = 1;
        ok = adjust_to_constraints(problem, i, patch->plan + i * problem->stride, error);
    }
    patch->candidates.climb = (RosterClimb){aims, patch->models, .adjuster = &patch->adjuster};
    patch->adjuster.change_cost = stay_close ? CLOSE_COST : CHANGE_COST;
    return ok;
}

void roster_patch_free(RosterPatch *patch)
{
    roster_candidates_free(&patch->candidates);
    for (size_t k = 0; k < ROSTER_OUTCOMES_MAX; k++)
        roster_model_free(&patch->models[k]);
    adjuster_free(&patch->adjuster);
    free(patch->plan);
    free(patch->doubts);
    free(patch->pair_doubts);
    free(patch->stuck);
    free(patch->odds);
    free(patch->gains);
    free(patch->luck);
    free(patch->demands);
}

static const RosterModel *win_model(const RosterPatch *patch)
{
    return &patch->models[patch->aims->win];
}

static double *plan_of(const RosterPatch *patch, size_t character)
{
    return patch->plan + character * patch->problem->stride;
}

/* ---- Zones. ---- */

/* How far from par a character may lie, in log odds. */
static double overall_room(const RosterPatch *patch)
{
    RosterAim aim = patch->aims->overall;
    const RosterModel *model = win_model(patch);
    return MAX(MIN(-roster_model_link(model, aim.low - aim.slack), roster_model_link(model, aim.high + aim.slack)),
               ZONE_LEAST_UNIT);
}

/* A character that must change is brought to the very middle of a band, which costs nothing more to explain. */
static Zone overall_zone(const RosterPatch *patch, size_t group)
{
    double room = overall_room(patch), cost = patch->adjuster.change_cost;
    bool is_band = patch->aims->overall.low < patch->aims->overall.high;
    return (Zone){patch->pars[group], patch->pars[group], is_band ? room * MAX(BAND_KEPT / sqrt(cost), 1) : room, room};
}

/* ---- Strength against the field. ---- */

static double worth_to_all(const RosterPatch *patch, size_t character, size_t group, const double *values)
{
    return roster_model_worth(win_model(patch), character, ANY_OPPONENT, group, values);
}

static double pair_odds(const RosterPatch *patch, size_t i, size_t j, size_t group)
{
    return roster_model_odds(win_model(patch), i, j, group, plan_of(patch, i), plan_of(patch, j));
}

/* With matchups, a win rate is a mean over opponents, and is taken to be linear in strength near the plan. */
static void rate_field(RosterPatch *patch, size_t group)
{
    const RosterModel *model = win_model(patch);
    size_t count = patch->problem->count, groups = roster_group_count(patch->problem);
    double others = (double)(count - 1);
    for (size_t i = 0; i < count; i++) {
        size_t cell = i * groups + group;
        patch->odds[cell] = roster_model_strength(model, i, group);
        patch->gains[cell] = 1;
        if (!roster_model_has_matchups(model))
            continue;
        double rate = 0, steepness = 0;
        for (size_t j = 0; j < count; j++) {
            double chance = j == i ? 0 : logistic_chance(pair_odds(patch, i, j, group));
            rate += chance / others;
            steepness += chance * (1 - chance) / others;
        }
        rate = clamp(rate, 0.005, 0.995);
        patch->gains[cell] = clamp(steepness / (rate * (1 - rate)), 0.3, 1) * (double)count / others;
        patch->odds[cell] =
            roster_model_link(model, rate) - patch->gains[cell] * worth_to_all(patch, i, group, plan_of(patch, i));
    }
}

static double odds_with(const RosterPatch *patch, size_t character, size_t group, const double *values)
{
    size_t cell = character * roster_group_count(patch->problem) + group;
    return patch->odds[cell] + patch->gains[cell] * worth_to_all(patch, character, group, values);
}

static double odds_today(const RosterPatch *patch, size_t character, size_t group)
{
    return odds_with(patch, character, group, patch->problem->today + character * patch->problem->stride);
}

static double odds_variance(const RosterPatch *patch, size_t character, size_t group)
{
    return 4 / (win_model(patch)->evidence[character * roster_group_count(patch->problem) + group] + 1);
}

typedef struct {
    double today, weakest, strongest;
} OddsRange;

static OddsRange find_reach(const RosterPatch *patch, size_t character, size_t group)
{
    const RosterProblem *problem = patch->problem;
    double today = odds_today(patch, character, group), values[ROSTER_VALUES_MAX];
    OddsRange reach = {today, today, today};
    for (size_t p = 0; p < problem->width; p++) {
        const Parameter *range = &problem->ranges[character * problem->width + p];
        memcpy(values, problem->today + character * problem->stride, problem->width * sizeof *values);
        values[p] = range->min;
        double low = odds_with(patch, character, group, values) - today;
        values[p] = range->max;
        double high = odds_with(patch, character, group, values) - today;
        reach.weakest += fmin(fmin(low, high), 0);
        reach.strongest += fmax(fmax(low, high), 0);
    }
    return reach;
}

/* A locked character cannot come to the par, so the par must come to it, whatever that costs the others. */
static double par_cost(const RosterPatch *patch, const OddsRange *reaches, size_t group, double par)
{
    double cost = 0, unit = overall_room(patch);
    for (size_t i = 0; i < patch->problem->count; i++) {
        double gap = fabs(reaches[i].today - par), blur = unit + sqrt(odds_variance(patch, i, group));
        double short_by = fabs(clamp(par, reaches[i].weakest, reaches[i].strongest) - par);
        cost += fmin(gap * gap / (blur * blur), 1) + PAR_SIZE_COST * gap;
        if (patch->problem->locked[i])
            cost += (double)patch->problem->count * fmax(gap / blur - 0.5, 0);
        else
            cost += PAR_STUCK_COST * fmin(short_by / blur, 1);
    }
    return cost;
}

static bool choose_par(RosterPatch *patch, size_t group, Error *error)
{
    size_t count = patch->problem->count;
    OddsRange *reaches = NEW(OddsRange, count, error);
    if (!reaches)
        return false;
    double low = INFINITY, high = -INFINITY, least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        reaches[i] = find_reach(patch, i, group);
        low = MIN(low, reaches[i].today);
        high = MAX(high, reaches[i].today);
    }
    for (int step = 0; step <= PAR_CANDIDATES; step++) {
        double par = low + (high - low) * step / (double)PAR_CANDIDATES, cost = par_cost(patch, reaches, group, par);
        if (cost < least) {
            least = cost;
            patch->pars[group] = par;
        }
    }
    free(reaches);
    return true;
}

/* The mean of the plan, without those that are stuck. */
static void follow_plan(RosterPatch *patch, size_t group)
{
    double sum = 0, weights = 0;
    for (size_t i = 0; i < patch->problem->count; i++) {
        double weight = patch->stuck[i] && !patch->problem->locked[i] ? 1e-6 : 1;
        sum += weight * odds_with(patch, i, group, plan_of(patch, i));
        weights += weight;
    }
    patch->pars[group] = sum / weights;
}

/* ---- Luck. ---- */

/* Today's characters as a mixture: some are fair, and lie close to par; the others are spread widely. */
typedef struct {
    double fair_share, fair_variance, wide_variance;
} Mixture;

typedef struct {
    double fair, mean, variance; /* the chance that it is fair, and the posterior of its true gap */
} GapBelief;

static GapBelief believe(Mixture mixture, double gap, double noise)
{
    double narrow = mixture.fair_variance + noise, wide = mixture.wide_variance + noise;
    double odds = portable_log(mixture.fair_share / (1 - mixture.fair_share) * sqrt(wide / narrow)) -
                  gap * gap / 2 * (1 / narrow - 1 / wide);
    double fair = logistic_chance(odds), kept_fair = mixture.fair_variance / narrow,
           kept_wide = mixture.wide_variance / wide;
    double kept = fair * kept_fair + (1 - fair) * kept_wide, split = gap * (kept_wide - kept_fair);
    return (GapBelief){fair, kept * gap, kept * noise + fair * (1 - fair) * split * split};
}

/* Empirical Bayes: where most of a roster is fair, a modest gap is more likely luck than a fault. Also adds each
 * character's remaining doubt. */
static void discount_luck(RosterPatch *patch, size_t group)
{
    size_t count = patch->problem->count, groups = roster_group_count(patch->problem);
    double unit = overall_room(patch);
    Mixture mixture = {0.5, unit * unit / 4, 1};
    for (size_t i = 0; i < count; i++)
        patch->luck[i * groups + group] = odds_today(patch, i, group) - patch->pars[group];
    for (int step = 0; step < MIXTURE_STEPS; step++) {
        double fair = 1, squares = 1, wide = 1; /* as if one of each kind had been seen */
        for (size_t i = 0; i < count; i++) {
            double gap = patch->luck[i * groups + group], noise = odds_variance(patch, i, group);
            double chance = believe(mixture, gap, noise).fair;
            fair += chance;
            wide += 1 - chance;
            squares += (1 - chance) * (gap * gap - noise);
        }
        mixture.fair_share = fair / (fair + wide);
        mixture.wide_variance = MAX(squares / wide, 16 * mixture.fair_variance);
    }
    for (size_t i = 0; i < count; i++) {
        double *luck = &patch->luck[i * groups + group];
        GapBelief belief = believe(mixture, *luck, odds_variance(patch, i, group));
        *luck -= belief.mean;
        patch->doubts[i] += belief.variance;
    }
}

/* ---- The plan. ---- */

static size_t list_demands(const RosterPatch *patch, size_t i)
{
    const RosterAims *aims = patch->aims;
    const RosterModel *wins = win_model(patch);
    size_t count = patch->problem->count, groups = roster_group_count(patch->problem);
    Demand *next = patch->demands;
    for (size_t group = 0, cell = i * groups; group < groups; group++, cell++) {
        if (aims->overall.wanted)
            *next++ = (Demand){wins,
                               ANY_OPPONENT,
                               group,
                               patch->odds[cell] - patch->luck[cell],
                               patch->gains[cell],
                               overall_zone(patch, group)};
        for (size_t j = 0; aims->pairs && j < count; j++)
            if (aims->pairs[i * count + j].wanted)
                *next++ = (Demand){
                    wins,  j,
                    group, pair_odds(patch, i, j, group) - roster_model_worth(wins, i, j, group, plan_of(patch, i)),
                    1,     zone_of(wins, aims->pairs[i * count + j])};
        for (size_t k = 0; k < aims->win; k++)
            if (aims->targets[k].wanted)
                *next++ = target_demand(&patch->models[k], aims->targets[k], i, group);
    }
    return (size_t)(next - patch->demands);
}

static bool adjust_all(RosterPatch *patch, bool *moved, Error *error)
{
    const RosterProblem *problem = patch->problem;
    *moved = false;
    for (size_t i = 0; i < problem->count; i++) {
        double *values = plan_of(patch, i), before[ROSTER_PARAMETERS_MAX];
        size_t count = list_demands(patch, i);
        memcpy(before, values, problem->width * sizeof *values);
        if (count > 0 && !adjust_character(&patch->adjuster, i, patch->demands, count, values, error))
            return false;
        for (size_t p = 0; p < problem->width; p++)
            *moved |= values[p] != before[p];
        patch->stuck[i] = false;
        for (size_t k = 0; k < count; k++)
            patch->stuck[i] |= zone_fails(patch->demands[k].zone, demand_odds(&patch->demands[k], i, values));
    }
    return true;
}

/* A pairing is in doubt unless it lies clearly inside its zone, in a game without breakpoints. */
static void weigh_pairs(RosterPatch *patch)
{
    const RosterModel *model = win_model(patch);
    size_t count = patch->problem->count, groups = roster_group_count(patch->problem);
    for (size_t cell = 0; cell < count * count; cell++) {
        RosterAim aim = patch->aims->pairs[cell];
        double error = 2 / sqrt(model->pair_evidence[cell] / (double)groups + 1);
        patch->pair_doubts[cell] = patch->aims->overall.wanted ? 0.5 : LEAST_DOUBT;
        for (size_t group = 0; aim.wanted && group < groups; group++) {
            Zone zone = zone_of(model, aim);
            double odds = pair_odds(patch, cell / count, cell % count, group);
            double inside = MIN(odds - zone.low, zone.high - odds) + zone.unit;
            patch->pair_doubts[cell] =
                MAX(patch->pair_doubts[cell],
                    aim.low == aim.high || model->roughness.found || inside < 3 * error ? 1 : 0.4);
        }
    }
}

static void weigh_characters(RosterPatch *patch)
{
    size_t count = patch->problem->count;
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += patch->doubts[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        patch->doubts[i] = mean > 0 ? clamp(DOUBT_SLACK * patch->doubts[i] / mean, LEAST_DOUBT, 1) : 1;
}

/* ---- A round. ---- */

static bool fit_models(RosterPatch *patch, Error *error)
{
    for (size_t k = 0; k < patch->aims->outcome_count; k++)
        if (patch->models[k].problem && !roster_model_fit(&patch->models[k], patch->history, patch->plan, error))
            return false;
    return true;
}

static bool improve_plan(RosterPatch *patch, double progress, Error *error)
{
    const RosterAims *aims = patch->aims;
    size_t groups = aims->overall.wanted ? roster_group_count(patch->problem) : 0;
    bool moved = true;
    patch->adjuster.caution = progress * progress;
    patch->adjuster.stride = aims->pairs ? PAIRWISE_STRIDE : STRIDE;
    for (int pass = 0; pass < PASSES || (aims->pairs && moved && pass < PAIRWISE_PASSES); pass++) {
        memset(patch->doubts, 0, patch->problem->count * sizeof *patch->doubts);
        for (size_t group = 0; group < groups; group++) {
            rate_field(patch, group);
            if (pass > 0 || (progress > PAR_SETTLES && win_model(patch)->fits > 3))
                follow_plan(patch, group);
            else if (!choose_par(patch, group, error))
                return false;
            discount_luck(patch, group);
        }
        if (!adjust_all(patch, &moved, error))
            return false;
    }
    weigh_characters(patch);
    if (aims->pairs)
        weigh_pairs(patch);
    return true;
}

bool roster_patch_revise(RosterPatch *patch, double progress, size_t matches, Error *error)
{
    if (!fit_models(patch, error))
        return false;
    if (patch->candidates.count == 0) {
        if (!improve_plan(patch, progress, error))
            return false;
        if (!win_model(patch)->roughness.found || progress < FIRST_SWITCH || progress > LAST_SWITCH)
            return true;
    }
    return roster_candidates_revise(&patch->candidates, progress, matches, patch->plan, patch->stuck, error);
}
