/* The SVM's kernels. Each is a function of one sum over the features: of squared differences for the
 * RBF kernel, and of products for the others. */
#ifndef RANK_KERNEL_H
#define RANK_KERNEL_H

#include <stddef.h>

#define KERNEL_NAMES "rbf|linear|poly"
enum { KERNEL_RBF, KERNEL_LINEAR, KERNEL_POLY };
enum { DEGREE_MAX = 10 };

typedef struct {
    int kind;
    double gamma, coef0;
    long degree;
} Kernel;

/* The plain form, for two rows of scaled features. */
double kernel_value(const Kernel *kernel, const double *x, const double *y, size_t count);

#endif
