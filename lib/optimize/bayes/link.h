/* The link between a Gaussian process's latent value f and the mean of its outcome.
 * A win rate is 1 / (1 + exp(-f)), so a run of lost matches says that f is low, and not that the game is flat and
 * without noise. An amount, such as gold or seconds, may be exp(f): parameters then act on it by factors, and its
 * noise grows with it. */
#ifndef OPTIMIZE_BAYES_LINK_H
#define OPTIMIZE_BAYES_LINK_H

#include "base/summary.h"
#include "optimize/problem.h"

typedef enum { LINK_IDENTITY, LINK_LOG, LINK_LOGIT } Link;

typedef struct {
    double mean, variance;
} Gaussian;

/* The mean and variance of the outcome, from those of the latent value. */
Gaussian link_moments(Link link, Gaussian latent);
/* The outcome at a latent value. `slope` is that of the secant to the aim's target, which makes a linear step on the
 * outcome exact for the latent value, however flat the link is here. */
double link_outcome(Link link, const Aim *aim, double latent, double *slope);

/* The noisy observation of the latent value that stands in for a point's wins and losses, given the present belief
 * about it. Fitting to these and working them out again converges on the variational Gaussian approximation (Opper and
 * Archambeau, Neural Computation, 2009). */
Gaussian rate_site(const Summary *seen, Gaussian latent);
/* The same for positive amounts whose noise has the deviation `noise` as a share of their mean: the working response of
 * a gamma regression. Unlike their logarithms, these are unbiased for the logarithm of the mean, however skewed the
 * noise is. */
Summary amount_site(const Summary *seen, double latent, double noise);

#endif
