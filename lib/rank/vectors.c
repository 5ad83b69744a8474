#define VECTOR_BYTES 16
#define VECTORS vectors_portable
#include "rank/vectors_body.h"

const Vectors *vectors_of(KernelSet set)
{
#ifdef __x86_64__
    if (set != KERNELS_PORTABLE)
        return set == KERNELS_AVX512 ? &vectors_avx512 : &vectors_avx2;
#endif
    (void)set;
    return &vectors_portable;
}

const Vectors *vectors_choose(Error *error)
{
    KernelSet set;
    return cpu_kernels(&set, error) ? vectors_of(set) : NULL;
}
