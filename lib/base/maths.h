/* Transcendental functions from + - * / alone, so that generators and simulators give the same
 * bytes on every machine. libm's sqrt, floor, round and fabs are exact and need no stand-in. */
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

double portable_exp(double x);
double portable_log(double x);
/* base >= 0 */
double portable_pow(double base, double exponent);

static inline double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
