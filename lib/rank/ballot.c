#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "rank/scale.h"

typedef struct {
    Edge edge;
    uint32_t voter, query;
    Outcome outcome;
} Slip;

static int compare_slips(const void *left, const void *right)
{
    const Slip *a = left, *b = right;
    const uint32_t keys[][2] = {
        {a->edge.low, b->edge.low}, {a->edge.high, b->edge.high}, {a->voter, b->voter}, {a->query, b->query}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static int compare_names(const void *left, const void *right, void *names)
{
    char *const *items = names;
    return strverscmp(items[*(const uint32_t *)left], items[*(const uint32_t *)right]);
}

/* Returns each name's place among the sorted names, or NULL. */
static uint32_t *places_by_name(const Names *names, Error *error)
{
    size_t count = names->list.count;
    uint32_t *order = NEW(uint32_t, count, error), *places = order ? NEW(uint32_t, count, error) : NULL;
    if (places) {
        for (uint32_t i = 0; i < count; i++)
            order[i] = i;
        qsort_r(order, count, sizeof *order, compare_names, names->list.items);
        for (uint32_t i = 0; i < count; i++)
            places[order[i]] = i;
    }
    free(order);
    return places;
}

static Slip slip_of(const Study *study, const Pair *pair, bool by_rater, const uint32_t *voters)
{
    const Showing *showing = &study->showings[pair->first];
    Outcome outcome = pair_is_tie(study, pair) ? TIED : pair->preferred < pair->other ? LOW_WINS : HIGH_WINS;
    return (Slip){{MIN(pair->preferred, pair->other), MAX(pair->preferred, pair->other)},
                  voters[by_rater ? showing->labels[0] : showing->query],
                  showing->query,
                  outcome};
}

bool ballot_make(Ballot *ballot, const Study *study, const Pairs *pairs, size_t least_raters, Error *error)
{
    bool by_rater = study->labels[0].list.count >= least_raters;
    *ballot = (Ballot){
        .objects = study_objects(study),
        .vote_count = pairs->count,
        .voters = by_rater ? study->labels[0].list.count : study->queries.list.count,
        .by_rater = by_rater,
    };
    Slip *slips = NEW(Slip, pairs->count, error);
    uint32_t *voters = places_by_name(by_rater ? &study->labels[0] : &study->queries, error);
    bool ok = slips && voters && (ballot->places = places_by_name(&study->objects, error)) &&
              (ballot->edges = NEW(Edge, pairs->count, error)) && (ballot->votes = NEW(Vote, pairs->count, error)) &&
              (ballot->components = NEW(uint32_t, ballot->objects, error));
    if (ok) {
        ballot->component_count = pairs_components(pairs, ballot->objects, ballot->components);
        for (size_t i = 0; i < pairs->count; i++)
            slips[i] = slip_of(study, &pairs->items[i], by_rater, voters);
        qsort(slips, pairs->count, sizeof(Slip), compare_slips);
        for (size_t i = 0; i < pairs->count; i++) {
            if (i == 0 || slips[i].edge.low != slips[i - 1].edge.low || slips[i].edge.high != slips[i - 1].edge.high)
                ballot->edges[ballot->edge_count++] = slips[i].edge;
            ballot->votes[i] = (Vote){(uint32_t)ballot->edge_count - 1, slips[i].voter, slips[i].outcome};
        }
    }
    free(slips);
    free(voters);
    return ok;
}

void ballot_free(Ballot *ballot)
{
    free(ballot->edges);
    free(ballot->votes);
    free(ballot->components);
    free(ballot->places);
    *ballot = (Ballot){0};
}
