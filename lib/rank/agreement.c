#include "rank/agreement.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/maths.h"
#include "base/memory.h"
#include "base/summary.h"
#include "rank/correlate.h"

enum { SPLITS = 100, LEAST_SHARED = 4 };

typedef struct {
    const Ballot *ballot;
    const ScaleSettings *settings;
    double correlations[SPLITS];
} Splits;

/* Over the objects that both halves saw. halves: [object], a bit for each half. */
static double correlate_halves(const Ballot *ballot, const unsigned char *halves, double *first, double *second)
{
    size_t shared = 0;
    for (size_t object = 0; object < ballot->objects; object++)
        if (halves[object] == 3) {
            first[shared] = first[object];
            second[shared++] = second[object];
        }
    return shared < LEAST_SHARED ? NAN : gsl_stats_correlation(first, 1, second, 1, shared);
}

static bool split_once(void *context, size_t index, size_t worker, Error *error)
{
    (void)worker;
    Splits *splits = context;
    const Ballot *ballot = splits->ballot;
    size_t size = ballot->objects + 1;
    Random random = random_stream(hash_text(splits->settings->seed, "halves"), index);
    double *weights = NEW(double, ballot->voters, error), *ratings = NEW(double, 2 * size, error);
    unsigned char *halves = NEW(unsigned char, size, error);
    bool ok = weights && ratings && halves;
    for (size_t voter = 0; ok && voter < ballot->voters / 2; voter++)
        weights[voter] = 1;
    if (ok)
        random_shuffle(&random, weights, ballot->voters, sizeof(double));
    for (size_t half = 0; ok && half < 2; half++) {
        for (size_t voter = 0; voter < ballot->voters; voter++)
            weights[voter] = 1 - weights[voter];
        for (const Vote *vote = ballot->votes; vote < ballot->votes + ballot->vote_count; vote++) {
            unsigned char bit = (unsigned char)(weights[vote->voter] > 0 ? 1U << half : 0U);
            halves[ballot->edges[vote->edge].low] |= bit;
            halves[ballot->edges[vote->edge].high] |= bit;
        }
        ok = scale_fit(ballot, splits->settings->prior, weights, NULL, ratings + half * size, error);
    }
    if (ok)
        splits->correlations[index] = correlate_halves(ballot, halves, ratings, ratings + size);
    free(weights);
    free(ratings);
    free(halves);
    return ok;
}

bool agreement_split_half(const Ballot *ballot, const ScaleSettings *settings, double *reliability, Error *error)
{
    Splits splits = {.ballot = ballot, .settings = settings};
    Summary r = {0};
    *reliability = NAN;
    if (ballot->voters < 2)
        return true;
    if (!pool_run(settings->pool, SPLITS, split_once, &splits, error))
        return false;
    for (size_t i = 0; i < SPLITS; i++)
        if (!isnan(splits.correlations[i]))
            summary_add(&r, splits.correlations[i]);
    /* The formula runs away below 0, so disagreement is stepped up by its size. */
    if (r.count)
        *reliability = 2 * r.mean / (1 + fabs(r.mean));
    return true;
}

double agreement_alpha(const Ballot *ballot, size_t *units)
{
    double values = 0, ties = 0, disagreement = 0;
    const Vote *vote = ballot->votes, *end = vote + ballot->vote_count;
    *units = 0;
    while (vote < end) {
        double counts[OUTCOMES] = {0}, voters = 0;
        for (const Vote *first = vote; vote < end && vote->edge == first->edge; vote++)
            if (vote == first || vote->voter != vote[-1].voter) {
                counts[vote->outcome]++;
                voters++;
            }
        if (voters < 2)
            continue;
        ++*units;
        values += voters;
        ties += counts[TIED];
        for (Outcome outcome = 0; outcome < OUTCOMES; outcome++)
            disagreement += counts[outcome] * (voters - counts[outcome]) / (voters - 1);
    }
    double wins = (values - ties) / 2, unlike = values * values - ties * ties - 2 * wins * wins;
    return unlike > 0 ? 1 - (values - 1) * disagreement / unlike : NAN;
}

SideBias agreement_side_bias(const Study *study, const Pairs *pairs)
{
    int64_t counts[2] = {0};
    for (const Pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        char side = study->showings[pair->first].side;
        if (side && !pair_is_tie(study, pair))
            counts[side == 'b']++;
    }
    int64_t clear = counts[0] + counts[1];
    if (clear == 0)
        return (SideBias){NAN, NAN};
    return (SideBias){(double)counts[0] / (double)clear, fmin(1, 2 * binomial_tail(MAX(counts[0], counts[1]), clear))};
}
