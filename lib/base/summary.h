/* Running mean and spread of a stream of values. {0} has seen nothing. Figures that the
 * values cannot give, such as the spread of one, are NaN. */
#ifndef BASE_SUMMARY_H
#define BASE_SUMMARY_H

#include <stddef.h>

typedef struct {
    size_t count;
    double mean, squares; /* squares: the sum of squared deviations from the mean */
} Summary;

void summary_add(Summary *summary, double value);
double summary_sd(const Summary *summary);

#endif
