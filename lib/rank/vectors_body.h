/* The code behind vectors.h. The including file defines VECTOR_BYTES, and VECTORS as the table's name. */
#include <math.h>

#include "rank/vectors.h"

typedef double Vector __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int64_t Bits __attribute__((vector_size(VECTOR_BYTES)));
enum { WIDTH = VECTOR_BYTES / sizeof(double), PARTS = LANES / WIDTH };

#define AT(array, index) (*(Vector *)((array) + (index)))
#define READ(array, index) (*(const Vector *)((array) + (index)))
#define EACH_PART(part) _Pragma("GCC unroll 4") for (size_t part = 0; part < LANES; part += WIDTH)

static void add_scaled(double *to, const double *from, double factor, size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        EACH_PART(j)
    AT(to, i + j) += factor * READ(from, i + j);
}

static inline double add_lanes(const Vector sums[PARTS])
{
#define LANE(i) sums[(i) / WIDTH][(i) % WIDTH]
    return ((LANE(0) + LANE(4)) + (LANE(2) + LANE(6))) + ((LANE(1) + LANE(5)) + (LANE(3) + LANE(7)));
#undef LANE
}

static double dot(const double *a, const double *b, size_t count)
{
    Vector sums[PARTS] = {0};
    for (size_t i = 0; i < count; i += LANES)
        EACH_PART(j)
    sums[j / WIDTH] += READ(a, i + j) * READ(b, i + j);
    return add_lanes(sums);
}

static void add_squares(double *sums, const double *column, double value, double factor, size_t count)
{
    for (size_t i = 0; i < count; i += WIDTH) {
        Vector difference = READ(column, i) - value;
        AT(sums, i) += factor * (difference * difference);
    }
}

/* e^x for x up to about 0, to 13 digits: x = k ln 2 + r, a series for e^r, and k into the exponent. */
static inline Vector exponential(Vector x)
{
    const double rounder = 0x1.8p52; /* adding it leaves the nearest integer in the low bits */
    Bits in_range = x > -300;        /* the rest become 0, and never a slow subnormal number */
    x = (Vector)((Bits)x & in_range);
    Vector shifted = x * M_LOG2E + rounder, r = x - (shifted - rounder) * M_LN2;
    Vector r2 = r * r, r4 = r2 * r2;
    Vector low = (1 + r) + r2 * (1. / 2 + r * (1. / 6));
    Vector middle = (1. / 24 + r * (1. / 120)) + r2 * (1. / 720 + r * (1. / 5040));
    Vector high = (1. / 40320 + r * (1. / 362880)) + r2 * (1. / 3628800);
    Bits power = (((Bits)shifted + 1023) & 0x7ff) << 52;
    return (low + r4 * (middle + r4 * high)) * (Vector)(power & in_range);
}

static void finish_kernel(const Kernel *kernel, double *sums, size_t count)
{
    double gamma = kernel->gamma;
    if (kernel->kind == KERNEL_RBF)
        for (size_t i = 0; i < count; i += WIDTH)
            AT(sums, i) = exponential(-gamma * READ(sums, i));
    if (kernel->kind == KERNEL_POLY)
        for (size_t i = 0; i < count; i += WIDTH) {
            Vector base = gamma * READ(sums, i) + kernel->coef0, power = base;
            for (long degree = 1; degree < kernel->degree; degree++)
                power *= base;
            AT(sums, i) = power;
        }
}

static void hyperbolic_tangent(double *values, size_t count)
{
    for (size_t i = 0; i < count; i += WIDTH) {
        Bits bits = (Bits)READ(values, i);
        Vector e = exponential(2 * (Vector)(bits | INT64_MIN));
        AT(values, i) = (Vector)((Bits)((1 - e) / (1 + e)) | (bits & INT64_MIN));
    }
}

static inline double dot_difference(const double *weights, const double *a, const double *b, size_t count)
{
    Vector sums[PARTS] = {0};
    for (size_t i = 0; i < count; i += LANES)
        EACH_PART(j)
    sums[j / WIDTH] += READ(weights, i + j) * (READ(a, i + j) - READ(b, i + j));
    return add_lanes(sums);
}

static void sweep_once(Sweep *sweep)
{
    const size_t width = sweep->width, count = sweep->count;
    double *state = sweep->state, margin = sweep->margin, violation = 0;
    size_t staying = 0;
    for (size_t at = 0; at < count; at++) {
        uint32_t index = sweep->order[at];
        Dual *dual = &sweep->duals[index];
        const double *preferred = sweep->rows + dual->preferred * width, *other = sweep->rows + dual->other * width;
        double lead =
            sweep->gram ? state[dual->preferred] - state[dual->other] : dot_difference(state, preferred, other, width);
        double slope = lead - margin, old = dual->alpha, alpha = old - slope * dual->step;
        alpha = alpha > 0 ? alpha : 0;
        alpha = alpha < dual->limit ? alpha : dual->limit;
        double change = alpha - old, steepness = fabs(slope);
        sweep->order[staying] = index;
        if (change == 0) {
            staying += steepness <= sweep->slack;
            continue;
        }
        staying++;
        dual->alpha = alpha;
        violation = steepness > violation ? steepness : violation;
        margin -= sweep->stiffness * change;
        for (size_t i = 0; i < width; i += LANES)
            EACH_PART(j)
        AT(state, i + j) += change * (READ(preferred, i + j) - READ(other, i + j));
    }
    sweep->count = staying;
    sweep->margin = margin;
    sweep->violation = violation;
}

const Vectors VECTORS = {add_scaled, dot, add_squares, finish_kernel, hyperbolic_tangent, sweep_once};
