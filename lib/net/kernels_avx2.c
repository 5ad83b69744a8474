#define LANES 8
#define KERNELS kernels_avx2
#include "net/simd_kernels.h"
