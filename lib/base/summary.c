#include "base/summary.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

void summary_add(Summary *summary, double value)
{
    double step = value - summary->mean;
    summary->mean += step / (double)++summary->count;
    summary->squares += step * (value - summary->mean);
}

double summary_sd(const Summary *summary)
{
    return summary->count > 1 ? sqrt(summary->squares / (double)(summary->count - 1)) : NAN;
}

double summary_ci(const Summary *summary)
{
    double count = (double)summary->count;
    return count > 1 ? gsl_cdf_tdist_Pinv(0.975, count - 1) * summary_sd(summary) / sqrt(count) : NAN;
}
