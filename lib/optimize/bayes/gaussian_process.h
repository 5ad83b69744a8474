/* A Gaussian process for one outcome: the small surrogate that a search fits to what it has seen.
 * Its covariance has a constant, a linear, a smooth (rational quadratic) and a rough (exponential) part; the
 * last stands for jumps, as where the number of hits to kill changes. Their sizes, the noise and each
 * parameter's relevance are fitted by marginal likelihood under wide priors. */
#ifndef OPTIMIZE_BAYES_GAUSSIAN_PROCESS_H
#define OPTIMIZE_BAYES_GAUSSIAN_PROCESS_H

#include "optimize/bayes/link.h"

typedef struct GaussianProcess GaussianProcess;

/* The observations of one point. */
typedef struct {
    const double *point;
    Summary seen;
    double prior; /* what a model expects there, or 0; the process fits the rest */
} Observations;

/* For at most POSTERIOR_POINTS points. Borrows the problem and the aim. */
GaussianProcess *gp_new(const Problem *problem, const Aim *aim, Error *error);
void gp_free(GaussianProcess *gp);

/* The link of the next fits, which is at first the identity. Under any other, the observations have no prior. */
void gp_set_link(GaussianProcess *gp, Link link);
Link gp_link(const GaussianProcess *gp);
/* Improves the hyperparameters of the last fit, if there was one. The fit is most faithful near the
 * point `centre` and near the outcome `level`: outcomes far from that count as noisier. */
void gp_fit(GaussianProcess *gp, const Observations *observed, size_t count, const double *centre, double level);

/* The evidence that the outcome jumps along a parameter: how fast the likelihood would rise if the rough part changed
 * more quickly along it. This is a score statistic, and may be below 0. */
double gp_roughness(const GaussianProcess *gp, size_t dimension);
/* The fitted variance of one observation. */
double gp_noise(const GaussianProcess *gp);
/* The expected outcome, less the prior. Fills `slopes`, by parameter, unless it is NULL. */
double gp_mean(GaussianProcess *gp, const double *point, double *slopes);
/* For points [count][dimension_count]: the means, and the lower triangle of their covariance [count][count],
 * or only its diagonal [count] where `joint` is false. count is from 1 to POSTERIOR_POINTS. */
void gp_predict(GaussianProcess *gp, const double *points, size_t count, bool joint, double *means, double *covariance);

#endif
