#include "net/lessons.h"

#include <math.h>

#include "base/maths.h"

static void rescale_weights(Lessons *lessons)
{
    double total = 0;
    for (size_t i = 0; i < lessons->count; i++)
        total += lessons->items[i].weight;
    for (size_t i = 0; i < lessons->count; i++)
        lessons->items[i].weight *= (float)((double)lessons->count / total);
}

void lessons_average_repeats(Corpus *corpus, const Schema *schema)
{
    Lessons *lessons = &corpus->training;
    size_t kept = 1, bytes = schema_input_count(schema) * sizeof(float);
    for (size_t i = 1; i < lessons->count; i++) {
        Lesson next = lessons->items[i], *last = &lessons->items[kept - 1];
        if (next.example.level != last->example.level ||
            memcmp(next.example.inputs, last->example.inputs, bytes) != 0) {
            lessons->items[kept++] = next;
            continue;
        }
        float *means = corpus->values + (last->targets - corpus->values);
        last->weight += next.weight;
        for (size_t target = 0; target < schema_target_count(schema); target++)
            means[target] += (next.targets[target] - means[target]) * next.weight / last->weight;
    }
    lessons->count = kept;
    rescale_weights(lessons);
}

enum { BINS = 20 };

static size_t bin_of(const Lesson *lesson, size_t target)
{
    return (size_t)clamp(lesson->targets[target] * BINS, 0, BINS - 1);
}

void lessons_balance(Lessons *lessons, size_t target)
{
    double counts[BINS] = {0};
    for (size_t i = 0; i < lessons->count; i++)
        counts[bin_of(&lessons->items[i], target)] += lessons->items[i].weight;
    for (size_t i = 0; i < lessons->count; i++)
        lessons->items[i].weight /= (float)sqrt(counts[bin_of(&lessons->items[i], target)]);
    rescale_weights(lessons);
}

typedef struct {
    double sum, squares; /* of the distances from the first lesson's value */
    float low, high;
} Spread;

/* A spread counts as at least this share of the range, so that a rare flag does not become a spike. */
#define SPREAD_MIN 0.125

void lessons_standardise(const Lessons *lessons, Network *network)
{
    const Symmetry *symmetry = &network->schema->symmetry;
    size_t inputs = schema_input_count(network->schema), views = symmetry->declared ? 2 : 1;
    const float *first = lessons->items[0].example.inputs;
    Spread spreads[INPUTS_MAX];
    for (size_t i = 0; i < inputs; i++)
        spreads[i] = (Spread){0, 0, first[i], first[i]};
    for (const Lesson *lesson = lessons->items; lesson < lessons->items + lessons->count; lesson++)
        for (size_t view = 0; view < views; view++)
            for (size_t i = 0; i < inputs; i++) {
                float value = lesson->example.inputs[view ? symmetry->input_twins[i] : i];
                double distance = (double)value - first[i];
                spreads[i] = (Spread){spreads[i].sum + distance, spreads[i].squares + distance * distance,
                                      MIN(spreads[i].low, value), MAX(spreads[i].high, value)};
            }
    for (size_t i = 0; i < inputs; i++) {
        double count = (double)(lessons->count * views), mean = spreads[i].sum / count;
        double spread = sqrt(MAX(spreads[i].squares / count - mean * mean, 0));
        spread = MAX(spread, SPREAD_MIN * ((double)spreads[i].high - spreads[i].low));
        network->means[i] = (float)(first[i] + mean);
        /* An input that never varied can teach nothing, so the network never sees it. */
        network->scales[i] = spread > 1 / VALUE_MAX ? (float)(1 / spread) : 0;
    }
}

double lessons_mean_target(const Lessons *lessons, size_t target)
{
    double sum = 0, total = 0;
    for (size_t i = 0; i < lessons->count; i++) {
        sum += (double)lessons->items[i].weight * lessons->items[i].targets[target];
        total += lessons->items[i].weight;
    }
    return sum / total;
}
