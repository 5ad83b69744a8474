/* The vector layer that the kernels are written over, in the compiler's vector notation. The including
 * file defines LANES, 4, 8 or 16; the wider two use x86 instructions where the notation falls short. */
#ifndef NET_SIMD_H
#define NET_SIMD_H

#include <string.h>

#include "base/maths.h"
#include "net/kernels.h"

#if LANES > 4
#include <immintrin.h>
#endif

/* Loops over a constant count of vectors are unrolled, so that small arrays of them stay in registers. */
#define INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#pragma clang diagnostic ignored "-Wpass-failed"
#else
#define UNROLLED _Pragma("GCC unroll 32")
#endif

enum { VECTORS = BLOCK / LANES }; /* in a block */

typedef float Vector __attribute__((vector_size(4 * LANES)));
typedef int32_t Integers __attribute__((vector_size(4 * LANES)));

INLINE Vector load(const float *from)
{
    return *(const Vector *)from;
}

INLINE void store(float *to, Vector value)
{
    *(Vector *)to = value;
}

INLINE void accumulate(float *to, Vector value)
{
    store(to, load(to) + value);
}

INLINE Vector splat(float value)
{
    return value - (Vector){0};
}

#if LANES == 16

/* a * b + c */
INLINE Vector multiply_add(Vector a, Vector b, Vector c)
{
    return _mm512_fmadd_ps(a, b, c);
}

/* c - a * b */
INLINE Vector multiply_subtract(Vector a, Vector b, Vector c)
{
    return _mm512_fnmadd_ps(a, b, c);
}

INLINE Vector maximum(Vector a, Vector b)
{
    return _mm512_max_ps(a, b);
}

INLINE Vector minimum(Vector a, Vector b)
{
    return _mm512_min_ps(a, b);
}

/* a > b ? yes : no */
INLINE Vector if_greater(Vector a, Vector b, Vector yes, Vector no)
{
    return _mm512_mask_blend_ps(_mm512_cmp_ps_mask(a, b, _CMP_GT_OQ), no, yes);
}

/* a == b ? value : 0 */
INLINE Vector if_equal(Integers a, Integers b, Vector value)
{
    return _mm512_maskz_mov_ps(_mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b), value);
}

#elif LANES == 8

INLINE Vector multiply_add(Vector a, Vector b, Vector c)
{
    return _mm256_fmadd_ps(a, b, c);
}

INLINE Vector multiply_subtract(Vector a, Vector b, Vector c)
{
    return _mm256_fnmadd_ps(a, b, c);
}

INLINE Vector maximum(Vector a, Vector b)
{
    return _mm256_max_ps(a, b);
}

INLINE Vector minimum(Vector a, Vector b)
{
    return _mm256_min_ps(a, b);
}

INLINE Vector if_greater(Vector a, Vector b, Vector yes, Vector no)
{
    return _mm256_blendv_ps(no, yes, _mm256_cmp_ps(a, b, _CMP_GT_OQ));
}

#else

INLINE Vector multiply_add(Vector a, Vector b, Vector c)
{
    return a * b + c;
}

INLINE Vector multiply_subtract(Vector a, Vector b, Vector c)
{
    return c - a * b;
}

INLINE Vector if_greater(Vector a, Vector b, Vector yes, Vector no)
{
    Integers greater = a > b;
    return (Vector)((greater & (Integers)yes) | (~greater & (Integers)no));
}

INLINE Vector maximum(Vector a, Vector b)
{
    return if_greater(a, b, a, b);
}

INLINE Vector minimum(Vector a, Vector b)
{
    return if_greater(b, a, a, b);
}

#endif

#if LANES < 16
INLINE Vector if_equal(Integers a, Integers b, Vector value)
{
    return (Vector)((a == b) & (Integers)value);
}
#endif

/* 2^x for x from 0 to 1, within 2e-7 of itself, and exactly 1 at 0. */
INLINE Vector power_of_two(Vector x)
{
    Vector sum = multiply_add(x, splat(1.8671301e-3F), splat(9.0170303e-3F));
    sum = multiply_add(x, sum, splat(5.5799913e-2F));
    sum = multiply_add(x, sum, splat(2.4016445e-1F));
    sum = multiply_add(x, sum, splat(6.9315131e-1F));
    return multiply_add(x, sum, splat(1));
}

#define LOG2_E 1.44269504F

/* x, or e^x - 1 where x is negative. NaN stays NaN, so that training can tell that it has diverged. */
INLINE Vector elu(Vector x)
{
#if LANES == 16
    __mmask16 negative = _mm512_cmp_ps_mask(x, splat(0), _CMP_LT_OQ);
    Vector exponent = x * LOG2_E, fraction = _mm512_reduce_ps(exponent, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
    return _mm512_mask_sub_ps(x, negative, _mm512_scalef_ps(power_of_two(fraction), exponent), splat(1));
#else
    /* In fixed point, the whole part of the exponent lands on a float's exponent bits. */
    const int32_t one = 1 << 23;
    Integers fixed =
        __builtin_convertvector(maximum(minimum(x, splat(0)), splat(-20)) * (LOG2_E * (float)one), Integers);
    Vector fraction = (Vector)((fixed & (one - 1)) | (Integers)splat(1)) - 1;
    return maximum((Vector)((Integers)power_of_two(fraction) + (fixed & -one)) - 1, x);
#endif
}

/* Of the ELU whose result is `activation`. */
INLINE Vector elu_slope(Vector activation)
{
    return minimum(activation + 1, splat(1));
}

/* Within 2e-7 of the natural logarithm, times its size where that is above 1. x is at least 1. */
INLINE Vector logarithm(Vector x)
{
    /* x = m 2^exponent with m within a factor of root 2 of 1, where the series of atanh is short. */
    Integers exponent = ((Integers)x - (Integers)splat(0.70710678F)) >> 23;
    Vector m = (Vector)((Integers)x - (exponent << 23)), s = (m - 1) / (m + 1), square = s * s;
    Vector sum = multiply_add(square, splat(2.0F / 7), splat(2.0F / 5));
    sum = multiply_add(square, multiply_add(square, sum, splat(2.0F / 3)), splat(2));
    return multiply_add(__builtin_convertvector(exponent, Vector), splat(0.69314718F), s * sum);
}

/* Within 5e-6, by Newton's method. The processors' own estimates differ between makers. */
INLINE Vector inverse_root(Vector x)
{
    Vector root = (Vector)(0x5f375a86 - ((Integers)x >> 1)), half = x * 0.5F;
    root *= multiply_subtract(half * root, root, splat(1.5F));
    return root * multiply_subtract(half * root, root, splat(1.5F));
}

/* The lanes of a and b by turns: from their first halves, and from their second. */
#if LANES == 16
#define FIRST_HALVES 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define SECOND_HALVES 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#elif LANES == 8
#define FIRST_HALVES 0, 8, 1, 9, 2, 10, 3, 11
#define SECOND_HALVES 4, 12, 5, 13, 6, 14, 7, 15
#else
#define FIRST_HALVES 0, 4, 1, 5
#define SECOND_HALVES 2, 6, 3, 7
#endif
#ifdef __clang__
#define SHUFFLE(a, b, lanes) __builtin_shufflevector(a, b, lanes)
#else
#define SHUFFLE(a, b, lanes) __builtin_shuffle(a, b, (Integers){lanes})
#endif

INLINE void transpose_square(Vector rows[LANES])
{
    UNROLLED
    for (int round = 0; round < __builtin_ctz(LANES); round++) {
        Vector mixed[LANES];
        UNROLLED
        for (int i = 0; i < LANES / 2; i++) {
            mixed[2 * i] = SHUFFLE(rows[i], rows[i + LANES / 2], FIRST_HALVES);
            mixed[2 * i + 1] = SHUFFLE(rows[i], rows[i + LANES / 2], SECOND_HALVES);
        }
        UNROLLED
        for (int i = 0; i < LANES; i++)
            rows[i] = mixed[i];
    }
}

#endif
