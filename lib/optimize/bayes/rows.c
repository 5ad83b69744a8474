#define VECTOR_BYTES 16
#define ROW_KERNELS row_kernels_portable
#include "optimize/bayes/rows_body.h"

const RowKernels *row_kernels_choose(Error *error)
{
    KernelSet set;
    return cpu_kernels(&set, error) ? KERNELS_FOR(row_kernels, set) : NULL;
}
