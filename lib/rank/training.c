#include "rank/training.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "rank/ranker.h"

enum { TOURNAMENT = 3, MUTATED_ONE_IN = 10 };

/* Adam on all the pairs at once, at a rate that falls to nothing so that the weights settle. */
static bool backpropagate(const Training *training, Scorer *scorer, double *weights, Error *error)
{
    const double keep_mean = 0.9, keep_square = 0.99;
    size_t size = scorer->size;
    double *gradient = NEW(double, 3 * size, error), mean_debt = 1, square_debt = 1;
    if (!gradient)
        return false;
    double *means = gradient + size, *squares = means + size;
    for (long epoch = 0; epoch < training->epochs; epoch++) {
        scorer_forward(scorer, weights);
        scorer_backward(scorer, weights, gradient);
        mean_debt *= keep_mean;
        square_debt *= keep_square;
        double rate = training->rate * (1 - (double)epoch / (double)training->epochs);
        rate *= sqrt(1 - square_debt) / (1 - mean_debt);
        for (size_t i = 0; i < size; i++) {
            double slope = gradient[i] + training->decay * weights[i];
            means[i] = keep_mean * means[i] + (1 - keep_mean) * slope;
            squares[i] = keep_square * squares[i] + (1 - keep_square) * slope * slope;
            weights[i] -= rate * means[i] / (sqrt(squares[i]) + 1e-8);
        }
    }
    free(gradient);
    return true;
}

/* The expected number of pairs that the network gets right, less the cost of its weights. */
static double fitness_of(const Training *training, Scorer *scorer, const double *weights)
{
    const Tallies *pairs = &scorer->attempt->lesson->pairs;
    double right = 0, squares = 0;
    scorer_forward(scorer, weights);
    for (size_t i = 0; i < pairs->count; i++)
        right += pairs->items[i].count * scorer->chances[i];
    for (size_t i = 0; i < scorer->size; i++)
        squares += weights[i] * weights[i];
    /* Near an even chance, the expected count moves half as fast as the log likelihood. */
    return 2 * right - training->decay * squares / 2;
}

/* A member is its weights, then its fitness. */
typedef struct {
    double *members;
    size_t count, size;
} Population;

static double *member(const Population *population, size_t index)
{
    return population->members + index * (population->size + 1);
}

static const double *fitter(const Population *population, const double *a, const double *b)
{
    return a[population->size] >= b[population->size] ? a : b;
}

static const double *tournament(const Population *population, Random *random)
{
    const double *best = member(population, random_below(random, population->count));
    for (int round = 1; round < TOURNAMENT; round++)
        best = fitter(population, best, member(population, random_below(random, population->count)));
    return best;
}

static const double *fittest(const Population *population)
{
    const double *best = member(population, 0);
    for (size_t i = 1; i < population->count; i++)
        best = fitter(population, best, member(population, i));
    return best;
}

/* Uniform crossover, then Gaussian mutation of about one weight in ten. */
static void breed(const Population *parents, double mutation, double *child, Random *random)
{
    const double *pair[2];
    pair[0] = tournament(parents, random);
    pair[1] = tournament(parents, random);
    for (size_t i = 0; i < parents->size; i++)
        child[i] = pair[random_bits(random) & 1][i];
    for (size_t left = parents->size / MUTATED_ONE_IN + 1; left > 0; left--) {
        size_t at = random_below(random, parents->size);
        child[at] += mutation * random_normal(random);
    }
}

static bool evolve(const Training *training, Scorer *scorer, double *weights, Random *random, Error *error)
{
    size_t count = (size_t)training->population, size = scorer->size;
    double *room = NEW(double, 2 * count * (size + 1), error);
    if (!room)
        return false;
    Population parents = {room, count, size}, children = {room + count * (size + 1), count, size};
    for (size_t i = 0; i < count; i++) {
        scorer_randomise(scorer, member(&parents, i), random);
        member(&parents, i)[size] = fitness_of(training, scorer, member(&parents, i));
    }
    for (long generation = 0; generation < training->generations; generation++) {
        memcpy(member(&children, 0), fittest(&parents), (size + 1) * sizeof(double));
        for (size_t i = 1; i < count; i++) {
            breed(&parents, training->mutation, member(&children, i), random);
            member(&children, i)[size] = fitness_of(training, scorer, member(&children, i));
        }
        Population grown = children;
        children = parents;
        parents = grown;
    }
    memcpy(weights, fittest(&parents), size * sizeof(double));
    free(room);
    return true;
}

static bool fit_network(const void *settings, const Attempt *attempt, Fit *fit, Error *error)
{
    const Training *training = settings;
    Random random = {attempt->seed};
    Scorer scorer;
    bool ok = scorer_make(&scorer, training->vectors, attempt, (size_t)training->hidden, error);
    if (ok)
        scorer_randomise(&scorer, fit->solution, &random);
    if (ok && training->method == TRAIN_BACKPROP)
        ok = backpropagate(training, &scorer, fit->solution, error);
    if (ok && training->method == TRAIN_EVOLVE)
        ok = evolve(training, &scorer, fit->solution, &random, error);
    if (ok) {
        scorer_forward(&scorer, fit->solution);
        memcpy(fit->ratings, scorer.ratings, attempt->lesson->stride * sizeof(double));
    }
    fit->converged = true;
    scorer_free(&scorer);
    return ok;
}

static size_t solution_size(const void *settings, size_t features, size_t pairs)
{
    (void)pairs;
    const Training *training = settings;
    return scorer_size((size_t)training->hidden, features);
}

static Needs needs(const void *settings, size_t objects, size_t features, size_t pairs)
{
    const Training *training = settings;
    size_t copies = training->method == TRAIN_EVOLVE ? 2 * (size_t)training->population : 3;
    size_t values =
        ((size_t)training->hidden + 4) * objects + pairs + copies * solution_size(settings, features, pairs);
    return (Needs){(double)values * sizeof(double), 0};
}

/* Moves *from past the values that the tensor takes. */
static bool store_tensor(Model *model, const char *name, TensorShape shape, const double **from, Error *error)
{
    size_t count = shape.sizes[0] * (shape.rank == 2 ? shape.sizes[1] : 1);
    double *values = model_add_tensor(model, name, shape, error);
    if (!values)
        return false;
    memcpy(values, *from, count * sizeof(double));
    *from += count;
    return true;
}

static json_t *describe(const Training *training, json_int_t pairs)
{
    if (training->method == TRAIN_BACKPROP)
        return json_pack("{ss sI sf si sf}", "train", "backprop", "pairs", pairs, "decay", training->decay, "epochs",
                         (int)training->epochs, "rate", training->rate);
    if (training->method == TRAIN_EVOLVE)
        return json_pack("{ss sI sf si si sf}", "train", "evolve", "pairs", pairs, "decay", training->decay,
                         "population", (int)training->population, "generations", (int)training->generations, "mutation",
                         training->mutation);
    return json_pack("{ss}", "train", "random");
}

static bool store(const void *settings, const Attempt *attempt, const Fit *fit, Model *model, Error *error)
{
    const Training *training = settings;
    size_t hidden = (size_t)training->hidden, features = attempt->subset.count;
    const double *weights = fit->solution;
    return model_set_json(model, "architecture", json_pack("{si}", "hidden", (int)hidden), error) &&
           model_set_json(model, "training", describe(training, (json_int_t)attempt->lesson->pair_total), error) &&
           (!hidden || (store_tensor(model, "hidden_weights", matrix_shape(hidden, features), &weights, error) &&
                        store_tensor(model, "hidden_biases", vector_shape(hidden), &weights, error))) &&
           store_tensor(model, "weights", vector_shape(hidden ? hidden : features), &weights, error);
}

Learner training_learner(const Training *training)
{
    const char *advice = "try other features, or a lower --decay";
    return (Learner){"network", training,      1e-9, advice,      (size_t)training->networks,
                     needs,     solution_size, NULL, fit_network, store};
}
