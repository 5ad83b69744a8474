#include "rank/network.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

size_t network_size(size_t hidden, size_t features)
{
    return hidden ? hidden * (features + 2) : features;
}

bool network_make(Network *network, const Vectors *vectors, const Attempt *attempt, size_t hidden, Error *error)
{
    size_t stride = attempt->lesson->stride;
    *network = (Network){vectors, attempt, hidden, .size = network_size(hidden, attempt->subset.count)};
    return (network->activations = NEW(double, hidden *stride, error)) &&
           (network->ratings = NEW(double, stride, error)) && (network->blame = NEW(double, stride, error)) &&
           (network->unit_blame = NEW(double, stride, error)) &&
           (network->chances = NEW(double, padded(attempt->lesson->pairs.count), error));
}

/* Each unit's sum starts with about the spread of one input. */
void network_randomise(const Network *network, double *weights, Random *random)
{
    size_t features = network->attempt->subset.count, first_layer = network->size - network->hidden;
    for (size_t i = 0; i < network->size; i++)
        weights[i] = random_normal(random) / sqrt((double)(i < first_layer ? features : network->hidden));
}

static const double *input(const Network *network, size_t i)
{
    return lesson_column(network->attempt->lesson, network->attempt->subset.features[i]);
}

static void weigh_inputs(const Network *network, const double *weights, double bias, double *sums)
{
    size_t stride = network->attempt->lesson->stride;
    for (size_t object = 0; object < stride; object++)
        sums[object] = bias;
    for (size_t i = 0; i < network->attempt->subset.count; i++)
        network->vectors->add_scaled(sums, input(network, i), weights[i], stride);
}

void network_forward(Network *network, const double *weights)
{
    const Lesson *lesson = network->attempt->lesson;
    size_t features = network->attempt->subset.count, stride = lesson->stride;
    const double *biases = weights + network->hidden * features, *outputs = biases + network->hidden;
    if (network->hidden)
        memset(network->ratings, 0, stride * sizeof(double));
    else
        weigh_inputs(network, weights, 0, network->ratings);
    for (size_t unit = 0; unit < network->hidden; unit++) {
        double *activation = network->activations + unit * stride;
        weigh_inputs(network, weights + unit * features, biases[unit], activation);
        network->vectors->tanh(activation, stride);
        network->vectors->add_scaled(network->ratings, activation, outputs[unit], stride);
    }
    /* logistic(x) = (1 + tanh(x / 2)) / 2 */
    const Tally *pairs = lesson->pairs.items;
    for (size_t i = 0; i < lesson->pairs.count; i++)
        network->chances[i] = (network->ratings[pairs[i].preferred] - network->ratings[pairs[i].other]) / 2;
    network->vectors->tanh(network->chances, padded(lesson->pairs.count));
    for (size_t i = 0; i < lesson->pairs.count; i++)
        network->chances[i] = (1 + network->chances[i]) / 2;
}

static void blame_inputs(const Network *network, const double *blame, double *gradient)
{
    for (size_t i = 0; i < network->attempt->subset.count; i++)
        gradient[i] = network->vectors->dot(blame, input(network, i), network->attempt->lesson->stride);
}

/* Pairs hand their blame to their objects first, so each object goes through the network once. */
void network_backward(Network *network, const double *weights, double *gradient)
{
    const Lesson *lesson = network->attempt->lesson;
    size_t features = network->attempt->subset.count, stride = lesson->stride;
    size_t biases = network->hidden * features, outputs = biases + network->hidden;
    double *blame = memset(network->blame, 0, stride * sizeof(double));
    for (size_t i = 0; i < lesson->pairs.count; i++) {
        const Tally *pair = &lesson->pairs.items[i];
        blame[pair->preferred] -= pair->count * (1 - network->chances[i]);
        blame[pair->other] += pair->count * (1 - network->chances[i]);
    }
    if (network->hidden == 0)
        blame_inputs(network, blame, gradient);
    for (size_t unit = 0; unit < network->hidden; unit++) {
        const double *activation = network->activations + unit * stride;
        double output = weights[outputs + unit], total = 0;
        for (size_t object = 0; object < stride; object++)
            total += network->unit_blame[object] =
                blame[object] * output * (1 - activation[object] * activation[object]);
        gradient[biases + unit] = total;
        gradient[outputs + unit] = network->vectors->dot(blame, activation, stride);
        blame_inputs(network, network->unit_blame, gradient + unit * features);
    }
}

void network_free(Network *network)
{
    free(network->activations);
    free(network->ratings);
    free(network->blame);
    free(network->unit_blame);
    free(network->chances);
}
