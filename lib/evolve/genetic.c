#include "evolve/genetic.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

/* Gene arrays are padded to whole blocks, so that their loops compile to vector instructions. */
enum { BLOCK = 64 };
/* Keeps the weight of a perfect individual finite. */
static const float DISTANCE_FLOOR = 1e-3F;

typedef struct {
    const Gene *genes;
    const Breeding *breeding;
    size_t width, cells;    /* genes in an individual, and in the population */
    float *parents, *brood; /* [population][width] */
    float *designs;         /* the parents on their steps */
    float *steps;           /* of each cell; negative where the gene is unordered */
    float *distances;
    float *wheel; /* running totals of the weights, padded with infinity to `slots` */
    float *spins;
    uint32_t *chosen, *mutants;
    size_t slots; /* a power of two */
} Flock;

static bool flock_open(Flock *flock, Error *error)
{
    size_t population = flock->breeding->population, padded = flock->cells + BLOCK;
    for (flock->slots = 1; flock->slots < population;)
        flock->slots *= 2;
    if (!((flock->parents = NEW(float, padded, error)) && (flock->brood = NEW(float, padded, error)) &&
          (flock->designs = NEW(float, padded, error)) && (flock->steps = NEW(float, padded, error)) &&
          (flock->distances = NEW(float, population, error)) && (flock->wheel = NEW(float, flock->slots, error)) &&
          (flock->spins = NEW(float, population, error)) && (flock->chosen = NEW(uint32_t, population, error)) &&
          (flock->mutants = NEW(uint32_t, padded, error))))
        return false;
    for (size_t cell = 0; cell < padded; cell++) {
        const Gene *gene = &flock->genes[cell % flock->width];
        flock->steps[cell] = gene->unordered ? -(float)gene->steps : (float)gene->steps;
    }
    for (size_t slot = population; slot < flock->slots; slot++)
        flock->wheel[slot] = INFINITY;
    return true;
}

static void flock_close(Flock *flock)
{
    void *blocks[] = {flock->parents, flock->brood, flock->designs, flock->steps,  flock->distances,
                      flock->wheel,   flock->spins, flock->chosen,  flock->mutants};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
}

static void scatter(Flock *flock, Random *random)
{
    for (size_t cell = 0; cell < flock->cells; cell++)
        flock->parents[cell] = (float)(flock->steps[cell] < 0 ? gene_random(&flock->genes[cell % flock->width], random)
                                                              : random_unit(random));
}

static void express_block(const float *restrict genes, const float *restrict steps, float *restrict designs)
{
    for (size_t i = 0; i < BLOCK; i++)
        designs[i] = (float)(int32_t)(genes[i] * fabsf(steps[i]) + 0.5F) / fabsf(steps[i]);
}

/* Genes stay continuous, so that small mutations add up; what is measured is on the steps. */
static void express(Flock *flock)
{
    for (size_t cell = 0; cell < flock->cells; cell += BLOCK)
        express_block(flock->parents + cell, flock->steps + cell, flock->designs + cell);
}

static void select_by_roulette(Flock *flock, Random *random)
{
    size_t population = flock->breeding->population;
    float total = 0, *wheel = flock->wheel, *spins = flock->spins;
    uint32_t *chosen = flock->chosen;
    for (size_t i = 0; i < population; i++)
        wheel[i] = total += 1 / (flock->distances[i] + DISTANCE_FLOOR);
    for (size_t i = 0; i < population; i++) {
        spins[i] = (float)random_unit(random) * total;
        chosen[i] = 0;
    }
    /* All the binary searches advance together, so that none waits for its own last load. */
    for (uint32_t half = (uint32_t)flock->slots / 2; half > 0; half /= 2)
        for (size_t i = 0; i < population; i++)
            chosen[i] += wheel[chosen[i] + half - 1] < spins[i] ? half : 0;
    for (size_t i = 0; i < population; i++)
        memcpy(flock->brood + i * flock->width, flock->parents + chosen[i] * flock->width,
               flock->width * sizeof(float));
}

static void cross_over(Flock *flock, Random *random)
{
    size_t width = flock->width;
    for (size_t i = 0; width > 1 && i + 1 < flock->breeding->population; i += 2) {
        if (!random_chance(random, flock->breeding->crossover))
            continue;
        float *one = flock->brood + i * width, *other = one + width;
        for (size_t g = 1 + random_below(random, width - 1); g < width; g++) {
            float kept = one[g];
            one[g] = other[g];
            other[g] = kept;
        }
    }
}

/* 64 independent bits, each set with the chance threshold / 2^32. Every lane compares its own random
 * number with the threshold, one binary digit at a time, until all have differed from it. */
static uint64_t random_mask(Random *random, uint64_t threshold)
{
    uint64_t below = 0, undecided = UINT64_MAX;
    for (int digit = 32; digit >= 0 && undecided; digit--) {
        uint64_t drawn = digit == 32 ? 0 : random_bits(random), wanted = -(threshold >> digit & 1);
        below |= undecided & wanted & ~drawn;
        undecided &= ~(wanted ^ drawn);
    }
    return below;
}

static void mutate(Flock *flock, Random *random)
{
    uint64_t threshold = (uint64_t)(flock->breeding->mutation * 0x1p32);
    size_t count = 0;
    for (size_t block = 0; block < flock->cells; block += BLOCK)
        for (uint64_t mask = random_mask(random, threshold); mask; mask &= mask - 1)
            flock->mutants[count++] = (uint32_t)block + (uint32_t)__builtin_ctzll(mask);
    gsl_rng stream = random_for_gsl(random);
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = flock->mutants[i];
        float *value = &flock->brood[cell];
        if (flock->steps[cell] < 0)
            *value = (float)gene_other(&flock->genes[cell % (uint32_t)flock->width], *value, random);
        else
            *value = (float)clamp(*value + gsl_ran_gaussian_ziggurat(&stream, flock->breeding->sigma), 0, 1);
    }
}

static void breed(Flock *flock, Random *random)
{
    select_by_roulette(flock, random);
    cross_over(flock, random);
    mutate(flock, random);
    float *spare = flock->parents;
    flock->parents = flock->brood;
    flock->brood = spare;
}

static bool evolve(Flock *flock, Fitness fitness, Random *random, double *best, Error *error)
{
    float nearest = INFINITY;
    scatter(flock, random);
    for (size_t generation = 0; generation < flock->breeding->generations; generation++) {
        if (generation > 0)
            breed(flock, random);
        express(flock);
        if (!fitness.measure(fitness.context, flock->designs, flock->breeding->population, flock->distances, error))
            return false;
        for (size_t i = 0; i < flock->breeding->population; i++) {
            if (flock->distances[i] >= nearest)
                continue;
            nearest = flock->distances[i];
            for (size_t g = 0; g < flock->width; g++)
                best[g] = gene_snap(&flock->genes[g], flock->designs[i * flock->width + g]);
        }
    }
    return true;
}

bool genetic_search(const Gene *genes, size_t gene_count, const Breeding *breeding, Fitness fitness, Random *random,
                    double *best, Error *error)
{
    Flock flock = {genes, breeding, .width = gene_count, .cells = gene_count * breeding->population};
    bool ok = flock_open(&flock, error) && evolve(&flock, fitness, random, best, error);
    flock_close(&flock);
    return ok;
}
