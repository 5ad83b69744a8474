/* A small network that rates one object: a layer of tanh units, then a weighted sum. With no hidden
 * units it is linear. Its weights lie in one array: [unit][feature], the biases, then the sum's. */
#ifndef RANK_NETWORK_H
#define RANK_NETWORK_H

#include "rank/learner.h"
#include "rank/vectors.h"

/* A network at work on one attempt. It owns its arrays, and needs network_free either way. */
typedef struct {
    const Vectors *vectors;
    const Attempt *attempt;
    size_t hidden, size;
    double *activations;                  /* [unit][stride] */
    double *ratings, *blame, *unit_blame; /* [stride] */
    double *chances;                      /* [merged pair]: that the model gives to what was preferred */
} Network;

size_t network_size(size_t hidden, size_t features);
bool network_make(Network *network, const Vectors *vectors, const Attempt *attempt, size_t hidden, Error *error);
void network_randomise(const Network *network, double *weights, Random *random);
/* Sets the ratings, and each pair's chance: the logistic function of its lead. */
void network_forward(Network *network, const double *weights);
/* After network_forward: the gradient of the sum of -log(chance) over all pairs, repeats included. */
void network_backward(Network *network, const double *weights, double *gradient);
void network_free(Network *network);

#endif
