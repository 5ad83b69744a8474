#include "optimize/bayes/link.h"

#include "num/exp.h"
#include "optimize/constants.h"

static double logistic(double x)
{
    double tail = fast_exp_minus(fabs(x));
    return (x < 0 ? tail : 1) / (1 + tail);
}

/* Gauss-Hermite quadrature at five points. */
static Gaussian rate_moments(Gaussian latent)
{
    static const double nodes[] = {-2.85697001, -1.35562618, 0, 1.35562618, 2.85697001};
    static const double weights[] = {0.01125741, 0.22207592, 0.53333334, 0.22207592, 0.01125741};
    double deviation = sqrt(latent.variance), middle = logistic(latent.mean), sum = 0, squares = 0;
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        double gap = logistic(latent.mean + nodes[i] * deviation) - middle;
        sum += weights[i] * gap;
        squares += weights[i] * gap * gap;
    }
    return (Gaussian){middle + sum, MAX(squares - sum * sum, 0)};
}

/* The expected rate is close to logistic(flattening * mean), as the logistic curve is close to a normal one. */
Gaussian rate_site(const Summary *seen, Gaussian latent)
{
    double flattening = 1 / sqrt(1 + M_PI / 8 * latent.variance), rate = logistic(flattening * latent.mean);
    double slope = MAX(flattening * rate * (1 - rate), MAX(fabs(seen->mean - rate) / RATE_STEP_MAX, 1e-4));
    return (Gaussian){latent.mean + (seen->mean - rate) / slope, 1 / (slope * (double)seen->count)};
}

static double rate_at(const Aim *aim, double latent, double *slope)
{
    double rate = logistic(latent), miss = aim_miss(aim, rate), target = clamp(rate - miss, RATE_EDGE, 1 - RATE_EDGE);
    double gap = portable_log(target / (1 - target)) - latent;
    *slope = miss != 0 && fabs(gap) > 1e-3 ? (target - rate) / gap : rate * (1 - rate);
    return rate;
}

Summary amount_site(const Summary *seen, double latent, double noise)
{
    double logarithm = portable_log(seen->mean), reach = AMOUNT_REACH * noise / sqrt((double)seen->count);
    latent = clamp(latent, logarithm - portable_log(1 + reach), logarithm + reach);
    double mean = portable_exp(latent);
    return (Summary){
        .count = seen->count, .mean = latent + seen->mean / mean - 1, .squares = seen->squares / (mean * mean)};
}

static double amount_at(const Aim *aim, double latent, double *slope)
{
    double amount = portable_exp(MIN(latent, 300)), target = amount - aim_miss(aim, amount);
    double gap = target > 0 ? portable_log(target) - latent : 0;
    *slope = fabs(gap) > 1e-3 ? (target - amount) / gap : amount;
    return amount;
}

Gaussian link_moments(Link link, Gaussian latent)
{
    if (link != LINK_LOG)
        return link == LINK_LOGIT ? rate_moments(latent) : latent;
    double mean = portable_exp(MIN(latent.mean, 300));
    return (Gaussian){mean, mean * mean * latent.variance * (1 + latent.variance)};
}

double link_outcome(Link link, const Aim *aim, double latent, double *slope)
{
    *slope = 1;
    return link == LINK_LOGIT ? rate_at(aim, latent, slope) : link == LINK_LOG ? amount_at(aim, latent, slope) : latent;
}
