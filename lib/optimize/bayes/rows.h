/* The inner loops of a Gaussian process, on rows of numbers, built once for each set of instructions from rows_body.h.
 * All sets do the same arithmetic in the same order, so they give the same bits. Every count is a multiple of LANES,
 * and every row is aligned as by NEW. */
#ifndef OPTIMIZE_BAYES_ROWS_H
#define OPTIMIZE_BAYES_ROWS_H

#include <stddef.h>

#include "num/dispatch.h"
#include "optimize/constants.h"

/* A matrix is an array of rows, each ROW_LENGTH long. */
enum { LANES = 8, ROW_LENGTH = POSTERIOR_POINTS };
_Static_assert(ROW_LENGTH % LANES == 0, "a row is a whole number of vectors");

static inline size_t round_up_to_lanes(size_t count)
{
    return (count + LANES - 1) / LANES * LANES;
}

/* A sum of `count` rows of a matrix, of which row r is multiplied by sign * factors[r * step]. */
typedef struct {
    const double *rows;
    size_t count;
    const double *factors;
    size_t step;
    double sign;
} RowSum;

/* The variances of the parts of a covariance. */
typedef struct {
    double constant, linear, smooth, rough;
} KernelParts;

/* How one point relates to each of many. */
typedef struct {
    double product[ROW_LENGTH]; /* of their features */
    double gaps[ROW_LENGTH];    /* the sum of the absolute differences of their features */
    double smooth[ROW_LENGTH], rough[ROW_LENGTH];
    double smooth_slope[ROW_LENGTH]; /* by the squared distance */
    double covariance[ROW_LENGTH];
} KernelRow;

typedef struct {
    /* to += factor * from */
    void (*add_scaled)(double *to, const double *from, double factor, size_t count);
    /* to += a * b */
    void (*add_products)(double *to, const double *a, const double *b, size_t count);
    void (*add_sum)(double *to, RowSum sum, size_t count);
    void (*scale)(double *row, double factor, size_t count);
    double (*dot)(const double *a, const double *b, size_t count);
    /* to += |row - value| */
    void (*add_gaps)(double *to, const double *row, double value, size_t count);
    /* Fills the rest of `row` from its products and gaps, given the squared lengths of the many points and of the one.
     */
    void (*relate)(KernelRow *row, KernelParts parts, const double *lengths, double length, size_t count);
} RowKernels;

extern const RowKernels row_kernels_portable, row_kernels_avx2, row_kernels_avx512;

/* The best set that cpu_kernels allows, or NULL. */
const RowKernels *row_kernels_choose(Error *error);

#endif
