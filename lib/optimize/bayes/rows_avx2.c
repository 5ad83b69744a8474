#define VECTOR_BYTES 32
#define ROW_KERNELS row_kernels_avx2
#include "optimize/bayes/rows_body.h"
