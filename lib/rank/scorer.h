/* A small network that rates one object: a layer of tanh units, then a weighted sum. With no hidden
 * units it is linear. Its weights lie in one array: [unit][feature], the biases, then the sum's. */
#ifndef RANK_SCORER_H
#define RANK_SCORER_H

#include "rank/learner.h"
#include "rank/vectors.h"

/* A network at work on one attempt. It owns its arrays, and needs scorer_free either way. */
typedef struct {
    const Vectors *vectors;
    const Attempt *attempt;
    size_t hidden, size;
    double *activations;                  /* [unit][stride] */
    double *ratings, *blame, *unit_blame; /* [stride] */
    double *chances;                      /* [merged pair]: that the model gives to what was preferred */
} Scorer;

size_t scorer_size(size_t hidden, size_t features);
bool scorer_make(Scorer *scorer, const Vectors *vectors, const Attempt *attempt, size_t hidden, Error *error);
void scorer_randomise(const Scorer *scorer, double *weights, Random *random);
/* Sets the ratings, and each pair's chance: the logistic function of its lead. */
void scorer_forward(Scorer *scorer, const double *weights);
/* After scorer_forward: the gradient of the sum of -log(chance) over all pairs, repeats included. */
void scorer_backward(Scorer *scorer, const double *weights, double *gradient);
void scorer_free(Scorer *scorer);

#endif
