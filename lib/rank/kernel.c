#include "rank/kernel.h"

#include <math.h>

double kernel_value(const Kernel *kernel, const double *x, const double *y, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += kernel->kind == KERNEL_RBF ? (x[i] - y[i]) * (x[i] - y[i]) : x[i] * y[i];
    if (kernel->kind == KERNEL_RBF)
        return exp(-kernel->gamma * sum);
    return kernel->kind == KERNEL_POLY ? pow(kernel->gamma * sum + kernel->coef0, (double)kernel->degree) : sum;
}
