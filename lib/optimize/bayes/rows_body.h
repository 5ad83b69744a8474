/* The code behind rows.h. The including file defines VECTOR_BYTES, and ROW_KERNELS as the table's name. */
#include "optimize/bayes/rows.h"

#include "num/simd_double.h"

static void add_products(double *to, const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i += WIDTH)
        AT(to, i) += READ(a, i) * READ(b, i);
}

/* The totals of so many vectors stay in registers while the rows go by. */
static inline __attribute__((always_inline)) void add_block(double *to, RowSum sum, size_t from, size_t vectors)
{
    Doubles totals[8] = {0};
    for (size_t r = 0; r < sum.count; r++) {
        double factor = sum.factors[r * sum.step];
#pragma GCC unroll 8
        for (size_t v = 0; v < vectors; v++)
            totals[v] += factor * READ(sum.rows, r * ROW_LENGTH + from + v * WIDTH);
    }
#pragma GCC unroll 8
    for (size_t v = 0; v < vectors; v++)
        AT(to, from + v * WIDTH) += sum.sign * totals[v];
}

static void add_sum(double *to, RowSum sum, size_t count)
{
    size_t i = 0;
    for (; i + 8 * (size_t)WIDTH <= count; i += 8 * (size_t)WIDTH)
        add_block(to, sum, i, 8);
    for (; i + 4 * (size_t)WIDTH <= count; i += 4 * (size_t)WIDTH)
        add_block(to, sum, i, 4);
    for (; i + 2 * (size_t)WIDTH <= count; i += 2 * (size_t)WIDTH)
        add_block(to, sum, i, 2);
    if (i < count)
        add_block(to, sum, i, 1);
}

static void scale(double *row, double factor, size_t count)
{
    for (size_t i = 0; i < count; i += WIDTH)
        AT(row, i) *= factor;
}

static inline Doubles magnitude(Doubles x)
{
    return (Doubles)((Bits)x & INT64_MAX);
}

static void add_gaps(double *to, const double *row, double value, size_t count)
{
    for (size_t i = 0; i < count; i += WIDTH)
        AT(to, i) += magnitude(READ(row, i) - value);
}

/* The smooth part is rational quadratic, with a shape of 4. */
static void relate(KernelRow *row, KernelParts parts, const double *lengths, double length, size_t count)
{
    for (size_t i = 0; i < count; i += WIDTH) {
        Doubles product = READ(row->product, i), square = magnitude(READ(lengths, i) + length - 2 * product);
        Doubles base = 1 / (1 + square / 8), smooth = base * base * (base * base);
        Doubles rough = exponential(-ROUGH_DECAY * READ(row->gaps, i));
        AT(row->smooth, i) = smooth;
        AT(row->smooth_slope, i) = -0.5 * smooth * base;
        AT(row->rough, i) = rough;
        AT(row->covariance, i) = parts.constant + parts.linear * product + parts.smooth * smooth + parts.rough * rough;
    }
}

const RowKernels ROW_KERNELS = {add_scaled, add_products, add_sum, scale, dot, add_gaps, relate};
