/* The network of scorer.h as a Learner, by any of three ways to find its weights. */
#ifndef RANK_TRAINING_H
#define RANK_TRAINING_H

#include "rank/scorer.h"

#define TRAININGS "backprop|evolve|random"
enum { TRAIN_BACKPROP, TRAIN_EVOLVE, TRAIN_RANDOM };

typedef struct {
    int method;
    long hidden, networks;
    double decay; /* the weights' squares cost this much over 2, beside the loss summed over the pairs */
    long epochs;
    double rate;
    long population, generations;
    double mutation;
    const Vectors *vectors;
} Training;

/* Borrows the settings. */
Learner training_learner(const Training *training);

#endif
