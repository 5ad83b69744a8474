#include "search/roster/candidates.h"

#include <stdlib.h>
#include <string.h>

#include "num/dense.h"
#include "num/exp.h"

/* A round's candidates grow with the root of a pairing's matches in it, as if the first needed this many. */
static const double FIRST_MATCHES = 5;
enum { CANDIDATES_MAX = 8 };
/* Between these shares of the search, the starts fall to one by equal factors, and the candidates by equal steps. */
static const double ALL_STARTS = 0.3, ONE_START = 0.85, ALL_CANDIDATES = 0.7, NO_CANDIDATES = 1.05;

static const RosterProblem *problem_of(const RosterCandidates *candidates)
{
    return candidates->climb.adjuster->problem;
}

static size_t roster_size(const RosterCandidates *candidates)
{
    return problem_of(candidates)->count * problem_of(candidates)->stride;
}

static double *roster_at(const RosterCandidates *candidates, double *rosters, size_t index)
{
    return rosters + index * roster_size(candidates);
}

static double *copy_roster(const RosterCandidates *candidates, double *to, const double *from)
{
    return memcpy(to, from, roster_size(candidates) * sizeof *to);
}

/* Starts the climb on `roster`, after replacing it by any better one among a start's candidates below `end`. */
static void climb_from_best(RosterCandidates *candidates, size_t start, size_t end, double *roster)
{
    double least = climb_start(&candidates->climb, roster);
    for (size_t k = start; k < end; k += candidates->start_count) {
        double cost = climb_start(&candidates->climb, roster_at(candidates, candidates->values, k));
        if (cost < least) {
            least = cost;
            copy_roster(candidates, roster, candidates->climb.roster);
        }
    }
    climb_start(&candidates->climb, roster);
}

/* The first is the plan itself. */
static void scatter_starts(RosterCandidates *candidates, const double *plan, size_t count)
{
    candidates->start_count = count;
    for (size_t start = 0; start < count; start++) {
        climb_start(&candidates->climb, copy_roster(candidates, roster_at(candidates, candidates->bests, start), plan));
        for (size_t i = 0; start > 0 && i < problem_of(candidates)->count; i++)
            climb_scatter(&candidates->climb, i);
    }
}

/* Improves each start's roster, and keeps the `kept` best in order. It spoils the candidates. */
static void revise_starts(RosterCandidates *candidates, size_t kept)
{
    RosterClimb *climb = &candidates->climb;
    size_t count = candidates->start_count;
    double costs[CANDIDATES_MAX] = {0};
    for (size_t start = 0; start < count; start++) {
        climb_from_best(candidates, start, candidates->count, roster_at(candidates, candidates->bests, start));
        if (climb->progress < 1)
            climb_improve(climb);
        costs[start] = climb_start(climb, climb->roster);
    }
    memcpy(candidates->values, candidates->bests, count * roster_size(candidates) * sizeof *candidates->bests);
    candidates->start_count = MIN(kept, count);
    for (size_t place = 0; place < candidates->start_count; place++) {
        size_t best = 0;
        for (size_t start = 1; start < count; start++)
            best = costs[start] < costs[best] ? start : best;
        copy_roster(candidates, roster_at(candidates, candidates->bests, place),
                    roster_at(candidates, candidates->values, best));
        costs[best] = INFINITY;
    }
}

static void suppose_played(RosterCandidates *candidates, const double *roster, double matches)
{
    const RosterProblem *problem = problem_of(candidates);
    for (size_t j = 0; j < problem->count; j++)
        for (size_t i = 0; i < j; i++)
            for (size_t group = 0; group < roster_group_count(problem); group++) {
                Matchup matchup = {{i, j}, group, {roster + i * problem->stride, roster + j * problem->stride}};
                matchups_suppose(&candidates->matchups, matchup, matches, &candidates->climb.random);
            }
}

/* A roster that misses an aim may lie beside a step, across which its process promises a rate that no value gives. So
 * one of the characters that miss is scattered. False if none does. */
static bool scatter_one_missing(RosterClimb *climb)
{
    size_t chosen = NO_NAME, missing = 0;
    for (size_t i = 0; i < climb->adjuster->problem->count; i++)
        if (climb_misses(climb, i) && random_below(&climb->random, ++missing) == 0)
            chosen = i;
    if (missing > 0)
        climb_scatter(climb, chosen);
    return missing > 0;
}

/* `matches` is what each will get in one pairing. */
static void choose_candidates(RosterCandidates *candidates, size_t count, double matches)
{
    candidates->climb.explores = true;
    candidates->count = count;
    for (size_t k = 0; k < count; k++) {
        size_t start = k % candidates->start_count;
        double *roster = copy_roster(candidates, roster_at(candidates, candidates->values, k),
                                     roster_at(candidates, candidates->bests, start));
        if (k >= candidates->start_count) {
            climb_start(&candidates->climb, roster);
            if (k % 2 == 0 || !scatter_one_missing(&candidates->climb)) {
                climb_from_best(candidates, start, k, roster);
                climb_improve(&candidates->climb);
            }
        }
        suppose_played(candidates, roster, matches);
    }
}

/* 1 up to `from`, and 0 from `to` on. */
static double share_left(double progress, double from, double to)
{
    return clamp((to - progress) / (to - from), 0, 1);
}

bool roster_candidates_revise(RosterCandidates *candidates, double progress, size_t matches, double *plan, bool *stuck,
                              Error *error)
{
    RosterClimb *climb = &candidates->climb;
    const RosterProblem *problem = problem_of(candidates);
    const MatchHistory *history = climb->adjuster->history;
    size_t size = roster_size(candidates),
           pairings = problem->count * (problem->count - 1) / 2 * roster_group_count(problem);
    double each = MAX((double)matches / (double)pairings, 1),
           most = MIN(sqrt(each / FIRST_MATCHES), (double)CANDIDATES_MAX);
    size_t count = (size_t)MAX(most * share_left(progress, ALL_CANDIDATES, NO_CANDIDATES), 1);
    const DenseArray arrays[] = {{&candidates->values, CANDIDATES_MAX * size},
                                 {&candidates->bests, CANDIDATES_MAX * size}};
    candidates->matchups.model = &climb->models[climb->aims->win];
    if ((!candidates->values && !dense_allocate(arrays, COUNT_OF(arrays), error)) ||
        !matchups_fit(&candidates->matchups, history, count, error))
        return false;
    climb->matchups = &candidates->matchups;
    climb->random = random_stream(hash_bytes(0, plan, size * sizeof *plan), history->count);
    climb->progress = progress;
    climb->explores = false;
    size_t starts = (size_t)round(portable_pow((double)count, share_left(progress, ALL_STARTS, ONE_START)));
    if (candidates->count == 0)
        scatter_starts(candidates, plan, starts);
    else
        revise_starts(candidates, starts);
    climb_start(climb, copy_roster(candidates, plan, candidates->bests));
    for (size_t i = 0; i < problem->count; i++)
        stuck[i] = climb_misses(climb, i);
    choose_candidates(candidates, count, each / (double)count);
    for (size_t i = 0; i < problem->count; i++)
        adjuster_place(climb->adjuster, i, plan + i * problem->stride);
    return true;
}

const double *roster_candidates_draw(const RosterCandidates *candidates, Random *random)
{
    return roster_at(candidates, candidates->values, random_below(random, candidates->count));
}

void roster_candidates_free(RosterCandidates *candidates)
{
    matchups_free(&candidates->matchups);
    free(candidates->values);
}
