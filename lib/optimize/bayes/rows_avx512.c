#define VECTOR_BYTES 64
#define ROW_KERNELS row_kernels_avx512
#include "optimize/bayes/rows_body.h"
