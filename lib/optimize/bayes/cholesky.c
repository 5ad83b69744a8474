#include "optimize/bayes/cholesky.h"

#include <math.h>
#include <string.h>

#include "base/maths.h"

void cholesky_factor(Cholesky *factor, double least)
{
    size_t end = round_up_to_lanes(factor->size);
    for (size_t i = 0; i < factor->size; i++) {
        size_t start = i / LANES * LANES;
        double *row = factor->upper + i * ROW_LENGTH;
        factor->kernels->add_sum(row + start, (RowSum){factor->upper + start, i, factor->upper + i, ROW_LENGTH, -1},
                                 end - start);
        factor->inverses[i] = row[i] > least ? 1 / sqrt(row[i]) : 0;
        factor->kernels->scale(row + start, factor->inverses[i], end - start);
        memset(row + start, 0, (i + 1 - start) * sizeof *row);
        memset(row + factor->size, 0, (end - factor->size) * sizeof *row);
    }
}

void cholesky_solve(const Cholesky *factor, double *row)
{
    size_t end = round_up_to_lanes(factor->size);
    memset(row + factor->size, 0, (end - factor->size) * sizeof *row);
    for (size_t i = 0; i < factor->size; i++) {
        size_t start = i / LANES * LANES;
        row[i] *= factor->inverses[i];
        factor->kernels->add_scaled(row + start, factor->upper + i * ROW_LENGTH + start, -row[i], end - start);
    }
    for (size_t i = factor->size; i-- > 0;) {
        size_t start = i / LANES * LANES;
        row[i] -= factor->kernels->dot(factor->upper + i * ROW_LENGTH + start, row + start, end - start);
        row[i] *= factor->inverses[i];
    }
}

/* The matrix is zero above row `first`. */
static void whiten_from(const Cholesky *factor, double *matrix, size_t first, size_t columns)
{
    for (size_t i = first; i < factor->size; i++) {
        RowSum earlier = {matrix + first * ROW_LENGTH, i - first, factor->upper + first * ROW_LENGTH + i, ROW_LENGTH,
                          -1};
        factor->kernels->add_sum(matrix + i * ROW_LENGTH, earlier, columns);
        factor->kernels->scale(matrix + i * ROW_LENGTH, factor->inverses[i], columns);
    }
}

void cholesky_whiten(const Cholesky *factor, double *matrix, size_t columns)
{
    whiten_from(factor, matrix, 0, round_up_to_lanes(columns));
}

void cholesky_invert(const Cholesky *factor, double *matrix)
{
    size_t end = round_up_to_lanes(factor->size), block = 4 * (size_t)LANES;
    for (size_t i = 0; i < factor->size; i++) {
        memset(matrix + i * ROW_LENGTH, 0, end * sizeof *matrix);
        matrix[i * ROW_LENGTH + i] = 1;
    }
    for (size_t first = 0; first < end; first += block)
        whiten_from(factor, matrix + first, first, MIN(block, end - first));
}

void cholesky_inverse_row(const Cholesky *factor, const double *inverted, size_t i, double *row)
{
    size_t end = round_up_to_lanes(i + 1);
    const double *below = inverted + i * ROW_LENGTH;
    memset(row, 0, end * sizeof *row);
    factor->kernels->add_sum(row, (RowSum){below, factor->size - i, below + i, ROW_LENGTH, 1}, end);
}
