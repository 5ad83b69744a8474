#include "base/summary.h"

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
