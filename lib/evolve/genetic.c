#include "evolve/genetic.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

/* A model takes some tens of nanoseconds over an individual, so the breeding must be as lean: genes move
 * four at a time, and the loops have no branch that depends on a random number. */
enum { QUAD = 4, GAP_BITS = 12, GAPS = 1 << GAP_BITS, QUANTILE_BITS = 9, QUANTILES = 1 << QUANTILE_BITS, TAIL = 4 };
typedef float Quad __attribute__((vector_size(QUAD * sizeof(float)), aligned(sizeof(float)), may_alias));
typedef int32_t WholeQuad __attribute__((vector_size(QUAD * sizeof(int32_t))));

/* Keeps the weight of a perfect individual finite. */
static const float DISTANCE_FLOOR = 1e-3F;

typedef struct {
    float *genes; /* [population][width], and a Quad to spare */
    float *distances;
} Generation;

typedef struct {
    const Gene *genes;
    const Breeding *breeding;
    size_t width, population, slots; /* slots: the population, rounded up to a power of two */
    Generation parents, brood;
    float *steps;     /* by gene */
    float *wheel;     /* running totals of the weights, padded with infinity to `slots` */
    bool *changed;    /* by individual: it must be measured */
    uint32_t *fresh;  /* those individuals, */
    float *designs;   /* their genes on the steps, */
    float *measured;  /* and their distances */
    uint32_t *labels; /* the unordered genes that are to mutate */
    /* By the leading bits of a random number: the genes up to the next that mutates, or 0 where the
     * bits do not settle it. */
    uint16_t gaps[GAPS];
    float quantiles[QUANTILES]; /* of the normal distribution */
} Flock;

/* The genes up to the next that mutates are geometrically distributed. */
static double gap_for(double mutation, double unit)
{
    return mutation >= 1 ? 1 : 1 + floor(portable_log(1 - unit) / portable_log(1 - mutation));
}

static void tabulate_gaps(Flock *flock)
{
    double spared = 1; /* the chance that so many genes in a row do not mutate */
    for (size_t gap = 1; gap < GAPS && spared * GAPS > 1; gap++) {
        size_t first = (size_t)ceil((1 - spared) * GAPS);
        spared *= 1 - flock->breeding->mutation;
        for (size_t end = (size_t)((1 - spared) * GAPS); first < end; first++)
            flock->gaps[first] = (uint16_t)gap;
    }
}

static bool flock_open(Flock *flock, Error *error)
{
    size_t population = flock->population, cells = population * flock->width + QUAD;
    for (flock->slots = 1; flock->slots < population;)
        flock->slots *= 2;
    if (!((flock->parents.genes = NEW(float, cells, error)) && (flock->brood.genes = NEW(float, cells, error)) &&
          (flock->parents.distances = NEW(float, population, error)) &&
          (flock->brood.distances = NEW(float, population, error)) &&
          (flock->steps = NEW(float, flock->width + QUAD, error)) && (flock->wheel = NEW(float, flock->slots, error)) &&
          (flock->changed = NEW(bool, population, error)) && (flock->fresh = NEW(uint32_t, population, error)) &&
          (flock->designs = NEW(float, cells, error)) && (flock->measured = NEW(float, population, error)) &&
          (flock->labels = NEW(uint32_t, cells, error))))
        return false;
    for (size_t g = 0; g < flock->width + QUAD; g++)
        flock->steps[g] = (float)flock->genes[g % flock->width].steps;
    for (size_t slot = population; slot < flock->slots; slot++)
        flock->wheel[slot] = INFINITY;
    tabulate_gaps(flock);
    for (size_t i = TAIL; i <= QUANTILES / 2; i++) {
        flock->quantiles[i] = (float)gsl_cdf_ugaussian_Pinv((double)i / QUANTILES);
        flock->quantiles[QUANTILES - i] = -flock->quantiles[i];
    }
    return true;
}

static void flock_close(Flock *flock)
{
    void *blocks[] = {
        flock->parents.genes, flock->parents.distances, flock->brood.genes, flock->brood.distances, flock->steps,
        flock->wheel,         flock->changed,           flock->fresh,       flock->designs,         flock->measured,
        flock->labels};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
}

static void scatter(Flock *flock, Random *random)
{
    float *value = flock->brood.genes;
    for (size_t i = 0; i < flock->population; i++) {
        flock->changed[i] = true;
        for (const Gene *gene = flock->genes; gene < flock->genes + flock->width; gene++)
            *value++ = (float)(gene->unordered ? gene_random(gene, random) : random_unit(random));
    }
}

static void select_by_roulette(Flock *flock, Random *random)
{
    size_t population = flock->population, width = flock->width;
    float total = 0, *wheel = flock->wheel;
    for (size_t i = 0; i < population; i++)
        wheel[i] = total += 1 / (flock->parents.distances[i] + DISTANCE_FLOOR);
    const Generation parents = flock->parents, brood = flock->brood;
    Random stream = *random;
    for (size_t i = 0; i < population; i += QUAD) {
        /* Four binary searches advance together, so that none waits for its own last load. */
        uint64_t first = random_bits(&stream), second = random_bits(&stream);
        WholeQuad drawn = {(int32_t)(first >> 40), (int32_t)(first & 0xffffff), (int32_t)(second >> 40),
                           (int32_t)(second & 0xffffff)};
        Quad spins = __builtin_convertvector(drawn, Quad) * (total * 0x1p-24F);
        WholeQuad chosen = {0};
        for (int32_t half = (int32_t)flock->slots / 2; half > 0; half /= 2) {
            const float *edge = wheel + half - 1;
            chosen += ((Quad){edge[chosen[0]], edge[chosen[1]], edge[chosen[2]], edge[chosen[3]]} < spins) & half;
        }
        for (size_t child = i; child < MIN(i + QUAD, population); child++) {
            size_t parent = (size_t)chosen[child - i];
            brood.distances[child] = parents.distances[parent];
            memcpy(brood.genes + child * width, parents.genes + parent * width, width * sizeof(float));
        }
    }
    *random = stream;
}

static void cross_over(Flock *flock, Random *random)
{
    size_t width = flock->width, couples = 0;
    for (size_t i = 0; width > 1 && i + 1 < flock->population; i += 2) {
        flock->fresh[couples] = (uint32_t)i;
        couples += random_chance(random, flock->breeding->crossover);
    }
    for (size_t couple = 0; couple < couples; couple++) {
        size_t i = flock->fresh[couple];
        float *one = flock->brood.genes + i * width, *other = one + width;
        flock->changed[i] = flock->changed[i + 1] = true;
        for (size_t g = 1 + random_below(random, width - 1); g < width; g++) {
            float kept = one[g];
            one[g] = other[g];
            other[g] = kept;
        }
    }
}

static size_t draw_gap(const Flock *flock, uint32_t bits)
{
    size_t gap = flock->gaps[bits >> (32 - GAP_BITS)];
    return gap ? gap : (size_t)MIN(gap_for(flock->breeding->mutation, bits * 0x1p-32), 0x1p40);
}

/* A normal deviate by its quantile: between two of the table, or from GSL in the tails, where they curve. */
static float draw_normal(const Flock *flock, uint32_t bits)
{
    uint32_t cell = bits >> (32 - QUANTILE_BITS);
    if (cell < TAIL || cell >= QUANTILES - TAIL)
        return (float)gsl_cdf_ugaussian_Pinv((bits + 0.5) * 0x1p-32);
    const float *around = flock->quantiles + cell;
    return around[0] + (around[1] - around[0]) * ((float)(bits << QUANTILE_BITS >> 8) * 0x1p-24F);
}

/* It skips from one gene that mutates to the next. Labels are only listed on the way, and changed after. */
static void mutate(Flock *flock, Random *random)
{
    size_t cells = flock->population * flock->width, labels = 0;
    uint32_t width = (uint32_t)flock->width;
    float *genes = flock->brood.genes, sigma = (float)flock->breeding->sigma;
    Random stream = *random;
    for (size_t next = 0, end = 1 - flock->breeding->mutation < 1 ? cells : 0; next < end;) {
        uint64_t bits = random_bits(&stream);
        if ((next += draw_gap(flock, (uint32_t)bits)) > cells)
            break;
        uint32_t cell = (uint32_t)next - 1, individual = cell / width;
        bool is_label = flock->genes[cell % width].unordered;
        float moved = genes[cell] + (float)!is_label * sigma * draw_normal(flock, (uint32_t)(bits >> 32));
        genes[cell] = (fabsf(moved) - fabsf(moved - 1) + 1) / 2; /* clamps to 0..1 */
        flock->changed[individual] = true;
        flock->labels[labels] = cell;
        labels += is_label;
    }
    *random = stream;
    for (const uint32_t *cell = flock->labels; cell < flock->labels + labels; cell++)
        genes[*cell] = (float)gene_other(&flock->genes[*cell % width], genes[*cell], random);
}

static void breed(Flock *flock, bool noisy, Random *random)
{
    Generation spare = flock->parents;
    flock->parents = flock->brood;
    flock->brood = spare;
    memset(flock->changed, noisy, flock->population * sizeof(bool));
    select_by_roulette(flock, random);
    cross_over(flock, random);
    mutate(flock, random);
}

/* Genes stay continuous, so that small mutations add up; what is measured is on the steps. */
static size_t express_changed(Flock *flock)
{
    size_t width = flock->width, count = 0;
    const float *steps = flock->steps;
    for (size_t i = 0; i < flock->population; i++) {
        flock->fresh[count] = (uint32_t)i;
        count += flock->changed[i];
    }
    for (size_t row = 0; row < count; row++) {
        const float *genes = flock->brood.genes + flock->fresh[row] * width;
        float *design = flock->designs + row * width;
        for (size_t g = 0; g < width; g += QUAD) {
            Quad step = *(const Quad *)(steps + g);
            WholeQuad place = __builtin_convertvector(*(const Quad *)(genes + g) * step + 0.5F, WholeQuad);
            *(Quad *)(design + g) = __builtin_convertvector(place, Quad) / step;
        }
    }
    return count;
}

static bool evolve(Flock *flock, Fitness fitness, Random *random, double *best, Error *error)
{
    float nearest = INFINITY;
    scatter(flock, random);
    for (size_t generation = 0; generation < flock->breeding->generations; generation++) {
        if (generation > 0)
            breed(flock, fitness.noisy, random);
        size_t count = express_changed(flock);
        if (count > 0 && !fitness.measure(fitness.context, flock->designs, count, flock->measured, error))
            return false;
        for (size_t row = 0; row < count; row++) {
            flock->brood.distances[flock->fresh[row]] = flock->measured[row];
            if (flock->measured[row] >= nearest)
                continue;
            nearest = flock->measured[row];
            for (size_t g = 0; g < flock->width; g++)
                best[g] = gene_snap(&flock->genes[g], flock->designs[row * flock->width + g]);
        }
    }
    return true;
}

bool genetic_search(const Gene *genes, size_t gene_count, const Breeding *breeding, Fitness fitness, Random *random,
                    double *best, Error *error)
{
    if (breeding->population * gene_count > INT32_MAX)
        return fail_usage(error, "the population is too large for %zu parameters", gene_count);
    Flock flock = {genes, breeding, gene_count, .population = breeding->population};
    bool ok = flock_open(&flock, error) && evolve(&flock, fitness, random, best, error);
    flock_close(&flock);
    return ok;
}
