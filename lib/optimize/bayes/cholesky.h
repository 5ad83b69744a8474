/* The Cholesky factor U of a covariance U'U, in the rows of rows.h. It gives the results of num/dense.h, which is its
 * plain reference, several times as fast. */
#ifndef OPTIMIZE_BAYES_CHOLESKY_H
#define OPTIMIZE_BAYES_CHOLESKY_H

#include "optimize/bayes/rows.h"

typedef struct {
    const RowKernels *kernels;
    size_t size;
    double *upper;               /* [size][ROW_LENGTH]: what lies above the diagonal */
    double inverses[ROW_LENGTH]; /* of the diagonal */
} Cholesky;

/* Works in place, on the covariance in the upper triangle of `upper`. A pivot that rounding took below `least` leaves
 * its row out. */
void cholesky_factor(Cholesky *factor, double least);
/* Replaces a row by the inverse of the covariance times it, with zeros up to a whole number of LANES. */
void cholesky_solve(const Cholesky *factor, double *row);
/* Replaces the first `columns` columns of a matrix by the inverse of U' times them. */
void cholesky_whiten(const Cholesky *factor, double *matrix, size_t columns);
/* Fills a matrix with the inverse of U'. */
void cholesky_invert(const Cholesky *factor, double *matrix);
/* From that, row i of the inverse of the covariance, up to its diagonal. */
void cholesky_inverse_row(const Cholesky *factor, const double *inverted, size_t i, double *row);

#endif
