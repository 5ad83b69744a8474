#define LANES 16
#define KERNELS kernels_avx512
#include "net/simd_kernels.h"
