#define LANES 4
#define KERNELS kernels_portable
#include "net/simd_kernels.h"
