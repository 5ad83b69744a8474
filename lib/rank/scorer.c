#include "rank/scorer.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

size_t scorer_size(size_t hidden, size_t features)
{
    return hidden ? hidden * (features + 2) : features;
}

bool scorer_make(Scorer *scorer, const Vectors *vectors, const Attempt *attempt, size_t hidden, Error *error)
{
    size_t stride = attempt->lesson->stride;
    *scorer = (Scorer){vectors, attempt, hidden, .size = scorer_size(hidden, attempt->subset.count)};
    return (scorer->activations = NEW(double, hidden *stride, error)) &&
           (scorer->ratings = NEW(double, stride, error)) && (scorer->blame = NEW(double, stride, error)) &&
           (scorer->unit_blame = NEW(double, stride, error)) &&
           (scorer->chances = NEW(double, padded(attempt->lesson->pairs.count), error));
}

/* Each unit's sum starts with about the spread of one input. */
void scorer_randomise(const Scorer *scorer, double *weights, Random *random)
{
    size_t features = scorer->attempt->subset.count, first_layer = scorer->size - scorer->hidden;
    for (size_t i = 0; i < scorer->size; i++)
        weights[i] = random_normal(random) / sqrt((double)(i < first_layer ? features : scorer->hidden));
}

static const double *input(const Scorer *scorer, size_t i)
{
    return lesson_column(scorer->attempt->lesson, scorer->attempt->subset.features[i]);
}

static void weigh_inputs(const Scorer *scorer, const double *weights, double bias, double *sums)
{
    size_t stride = scorer->attempt->lesson->stride;
    for (size_t object = 0; object < stride; object++)
        sums[object] = bias;
    for (size_t i = 0; i < scorer->attempt->subset.count; i++)
        scorer->vectors->add_scaled(sums, input(scorer, i), weights[i], stride);
}

void scorer_forward(Scorer *scorer, const double *weights)
{
    const Lesson *lesson = scorer->attempt->lesson;
    size_t features = scorer->attempt->subset.count, stride = lesson->stride;
    const double *biases = weights + scorer->hidden * features, *outputs = biases + scorer->hidden;
    if (scorer->hidden)
        memset(scorer->ratings, 0, stride * sizeof(double));
    else
        weigh_inputs(scorer, weights, 0, scorer->ratings);
    for (size_t unit = 0; unit < scorer->hidden; unit++) {
        double *activation = scorer->activations + unit * stride;
        weigh_inputs(scorer, weights + unit * features, biases[unit], activation);
        scorer->vectors->tanh(activation, stride);
        scorer->vectors->add_scaled(scorer->ratings, activation, outputs[unit], stride);
    }
    /* logistic(x) = (1 + tanh(x / 2)) / 2 */
    const Tally *pairs = lesson->pairs.items;
    for (size_t i = 0; i < lesson->pairs.count; i++)
        scorer->chances[i] = (scorer->ratings[pairs[i].preferred] - scorer->ratings[pairs[i].other]) / 2;
    scorer->vectors->tanh(scorer->chances, padded(lesson->pairs.count));
    for (size_t i = 0; i < lesson->pairs.count; i++)
        scorer->chances[i] = (1 + scorer->chances[i]) / 2;
}

static void blame_inputs(const Scorer *scorer, const double *blame, double *gradient)
{
    for (size_t i = 0; i < scorer->attempt->subset.count; i++)
        gradient[i] = scorer->vectors->dot(blame, input(scorer, i), scorer->attempt->lesson->stride);
}

/* Pairs hand their blame to their objects first, so each object goes through the network once. */
void scorer_backward(Scorer *scorer, const double *weights, double *gradient)
{
    const Lesson *lesson = scorer->attempt->lesson;
    size_t features = scorer->attempt->subset.count, stride = lesson->stride;
    size_t biases = scorer->hidden * features, outputs = biases + scorer->hidden;
    double *blame = memset(scorer->blame, 0, stride * sizeof(double));
    for (size_t i = 0; i < lesson->pairs.count; i++) {
        const Tally *pair = &lesson->pairs.items[i];
        blame[pair->preferred] -= pair->count * (1 - scorer->chances[i]);
        blame[pair->other] += pair->count * (1 - scorer->chances[i]);
    }
    if (scorer->hidden == 0)
        blame_inputs(scorer, blame, gradient);
    for (size_t unit = 0; unit < scorer->hidden; unit++) {
        const double *activation = scorer->activations + unit * stride;
        double output = weights[outputs + unit], total = 0;
        for (size_t object = 0; object < stride; object++)
            total += scorer->unit_blame[object] =
                blame[object] * output * (1 - activation[object] * activation[object]);
        gradient[biases + unit] = total;
        gradient[outputs + unit] = scorer->vectors->dot(blame, activation, stride);
        blame_inputs(scorer, scorer->unit_blame, gradient + unit * features);
    }
}

void scorer_free(Scorer *scorer)
{
    free(scorer->activations);
    free(scorer->ratings);
    free(scorer->blame);
    free(scorer->unit_blame);
    free(scorer->chances);
}
