/* What this process may use of the machine. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

#include <stddef.h>

#include "base/error.h"

/* The Makefile compiles NAME_avx2.c and NAME_avx512.c with those instructions, on x86-64 alone. */
typedef enum { KERNELS_PORTABLE, KERNELS_AVX2, KERNELS_AVX512 } KernelSet;

/* The best set that the processor has, but no better than $PROXYPLAY_KERNELS where that is set. */
bool cpu_kernels(KernelSet *set, Error *error);
const char *cpu_kernels_name(KernelSet set);

/* The CPUs allowed to the process. */
size_t cpu_count(void);

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

#endif
