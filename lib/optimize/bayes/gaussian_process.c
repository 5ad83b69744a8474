#include "optimize/bayes/gaussian_process.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "num/dense.h"
#include "num/exp.h"
#include "optimize/bayes/cholesky.h"

/* The hyperparameters are logarithms: of these variances, then of each parameter's relevance. */
enum { LINEAR, SMOOTH, ROUGH, NOISE, VARIANCES };

/* Points as the kernel sees them: less the centre, and stretched by relevance. */
typedef struct {
    size_t count;
    double *features; /* [width][ROW_LENGTH] */
    double *lengths;  /* by point: |features|^2 */
} Embedding;

struct GaussianProcess {
    KernelRow row; /* scratch; it comes first to be aligned */
    const RowKernels *kernels;
    const Problem *problem;
    const Aim *aim;
    size_t width;             /* features */
    size_t *dimension_of;     /* by feature: an ordered parameter has one, an unordered one for each label */
    double *label;            /* by feature, where the parameter is unordered */
    double *centre, *stretch; /* by feature */
    double *logs, *gradient, *last_gradient, *stride; /* by hyperparameter */
    double *roughness;                                /* by parameter */
    double variances[VARIANCES];
    double offset, spread; /* of the latent values: a mean and a variance */
    double level;          /* the latent value at which the fit is most faithful */
    bool fitted;
    size_t fitted_count; /* the points when the hyperparameters last moved */
    Link link;
    double *latent_means, *latent_variances; /* by point; only a link needs them */
    double *unstretched;                     /* [width][ROW_LENGTH]: the features of the points observed */
    Gaussian sites[ROW_LENGTH];
    Embedding known, asked;
    Cholesky factor;  /* of the covariance of the observations */
    double *weights;  /* by point: the inverse of that covariance times the values */
    double *matrix;   /* [ROW_LENGTH][ROW_LENGTH]; scratch */
    double *spare[4]; /* rows; scratch */
};

static size_t list_features(GaussianProcess *gp)
{
    size_t width = 0;
    for (size_t d = 0; d < gp->problem->dimension_count; d++) {
        const Dimension *dimension = &gp->problem->dimensions[d];
        if (gp->aim->depends_on && !gp->aim->depends_on[d])
            continue;
        for (size_t value = 0; value <= (dimension->unordered ? dimension->steps : 0); value++, width++)
            if (gp->dimension_of) {
                gp->dimension_of[width] = d;
                gp->label[width] = (double)value / (double)dimension->steps;
            }
    }
    return width;
}

GaussianProcess *gp_new(const Problem *problem, const Aim *aim, Error *error)
{
    GaussianProcess *gp = NEW(GaussianProcess, 1, error);
    if (!gp)
        return NULL;
    gp->problem = problem;
    gp->aim = aim;
    size_t width = gp->width = list_features(gp), logs = VARIANCES + problem->dimension_count;
    /* The rows come first, to be aligned. */
    const DenseArray arrays[] = {
        {&gp->weights, ROW_LENGTH},
        {&gp->latent_means, ROW_LENGTH},
        {&gp->latent_variances, ROW_LENGTH},
        {&gp->unstretched, width * ROW_LENGTH},
        {&gp->known.features, width * ROW_LENGTH},
        {&gp->known.lengths, ROW_LENGTH},
        {&gp->asked.features, width * ROW_LENGTH},
        {&gp->asked.lengths, ROW_LENGTH},
        {&gp->factor.upper, (size_t)ROW_LENGTH * ROW_LENGTH},
        {&gp->matrix, (size_t)ROW_LENGTH * ROW_LENGTH},
        {&gp->spare[0], ROW_LENGTH},
        {&gp->spare[1], ROW_LENGTH},
        {&gp->spare[2], ROW_LENGTH},
        {&gp->spare[3], ROW_LENGTH},
        {&gp->label, width},
        {&gp->centre, width},
        {&gp->stretch, width},
        {&gp->logs, logs},
        {&gp->gradient, logs},
        {&gp->last_gradient, logs},
        {&gp->stride, logs},
        {&gp->roughness, problem->dimension_count},
    };
    if (!(gp->kernels = gp->factor.kernels = row_kernels_choose(error)) ||
        !dense_allocate(arrays, COUNT_OF(arrays), error) || !(gp->dimension_of = NEW(size_t, width, error))) {
        gp_free(gp);
        return NULL;
    }
    list_features(gp);
    return gp;
}

void gp_free(GaussianProcess *gp)
{
    if (!gp)
        return;
    free(gp->weights);
    free(gp->dimension_of);
    free(gp);
}

static double plain_feature(const GaussianProcess *gp, const double *point, size_t feature)
{
    const Dimension *dimension = &gp->problem->dimensions[gp->dimension_of[feature]];
    double value = point[gp->dimension_of[feature]];
    return dimension->unordered ? 0.5 * (value == gp->label[feature]) : dimension_warp(dimension, value);
}

static double *cleared(double *row, size_t count)
{
    return memset(row, 0, round_up_to_lanes(count) * sizeof *row);
}

/* Makes the point number i of those asked about, and the last. */
static void embed(GaussianProcess *gp, const double *point, size_t i)
{
    gp->asked.count = i + 1;
    gp->asked.lengths[i] = 0;
    for (size_t f = 0; f < gp->width; f++) {
        double feature = (plain_feature(gp, point, f) - gp->centre[f]) * gp->stretch[f];
        gp->asked.features[f * ROW_LENGTH + i] = feature;
        gp->asked.lengths[i] += feature * feature;
    }
}

/* How point i of one set relates to the points of another, from `first`, a multiple of LANES, to before `end`. */
static const KernelRow *relate(GaussianProcess *gp, const Embedding *one, size_t i, const Embedding *many, size_t first,
                               size_t end)
{
    size_t count = round_up_to_lanes(end) - first;
    KernelParts parts = {gp->spread, gp->variances[LINEAR], gp->variances[SMOOTH], gp->variances[ROUGH]};
    gp->kernels->add_sum(cleared(gp->row.product, count),
                         (RowSum){many->features + first, gp->width, one->features + i, ROW_LENGTH, 1}, count);
    cleared(gp->row.gaps, count);
    for (size_t at = 0; at < gp->width * ROW_LENGTH; at += ROW_LENGTH)
        gp->kernels->add_gaps(gp->row.gaps, many->features + at + first, one->features[at + i], count);
    gp->kernels->relate(&gp->row, parts, many->lengths + first, one->lengths[i], count);
    return &gp->row;
}

/* The noise of a point's mean is  own + share * the variance NOISE. */
typedef struct {
    double own, share;
    double single; /* the variance to expect of one observation */
} Noise;

static Noise noise_of(const GaussianProcess *gp, const Summary *seen)
{
    double count = (double)seen->count;
    double gap = fabs(seen->mean - gp->level) - FAR_FROM * sqrt(gp->variances[NOISE] / count);
    double far = gap > 0 && gp->aim->pull == 0 ? gap * gap : 0;
    double pooled = (count - 1 + COMMON_NOISE_WEIGHT) * count, share = COMMON_NOISE_WEIGHT / pooled;
    double own = seen->squares / pooled + (share * FAR_NOISE * FAR_NOISE + FAR_MISFIT * FAR_MISFIT) * far;
    return (Noise){own + 1e-9 * gp->spread, share, gp->variances[NOISE] + FAR_NOISE * FAR_NOISE * far};
}

/* The observations of point i as latent values, unless they are of a rate. */
static Summary latent_seen(const GaussianProcess *gp, const Observations *observed, size_t i)
{
    return gp->link == LINK_LOG ? amount_site(&observed[i].seen, gp->latent_means[i], sqrt(gp->variances[NOISE]))
                                : observed[i].seen;
}

/* The one noisy latent value that stands for them all. */
static Gaussian site_of(const GaussianProcess *gp, const Observations *observed, size_t i)
{
    if (gp->link == LINK_LOGIT)
        return rate_site(&observed[i].seen, (Gaussian){gp->latent_means[i], gp->latent_variances[i]});
    Summary seen = latent_seen(gp, observed, i);
    Noise noise = noise_of(gp, &seen);
    return (Gaussian){seen.mean - observed[i].prior, noise.own + noise.share * gp->variances[NOISE]};
}

/* Factors the covariance of the observations under the present hyperparameters. */
static void condition(GaussianProcess *gp, const Observations *observed)
{
    Embedding *known = &gp->known;
    size_t end = round_up_to_lanes(known->count);
    for (size_t v = 0; v < VARIANCES; v++)
        gp->variances[v] = portable_exp(gp->logs[v]);
    cleared(known->lengths, end);
    for (size_t f = 0; f < gp->width; f++) {
        double *features = cleared(known->features + f * ROW_LENGTH, end);
        gp->stretch[f] = portable_exp(gp->logs[VARIANCES + gp->dimension_of[f]] / 2);
        gp->kernels->add_scaled(features, gp->unstretched + f * ROW_LENGTH, gp->stretch[f], end);
        gp->kernels->add_products(known->lengths, features, features, end);
    }
    for (size_t i = 0; i < known->count; i++) {
        size_t first = i / LANES * LANES;
        double *row = gp->factor.upper + i * ROW_LENGTH;
        memcpy(row + first, relate(gp, known, i, known, first, end)->covariance, (end - first) * sizeof *row);
        Gaussian site = gp->sites[i] = site_of(gp, observed, i);
        row[i] += site.variance;
        gp->weights[i] = site.mean - gp->offset;
    }
    gp->factor.size = known->count;
    cholesky_factor(&gp->factor, 1e-12 * gp->spread);
    cholesky_solve(&gp->factor, gp->weights);
}

/* Adds point i's share of the likelihood's gradient by the logarithm of the rough part's decay along each parameter. */
static void add_row_roughness(GaussianProcess *gp, size_t i, const double *sensitivity, const KernelRow *row)
{
    size_t end = round_up_to_lanes(i + 1);
    double *weights = cleared(gp->spare[2], end);
    gp->kernels->add_products(weights, sensitivity, row->rough, end);
    for (size_t f = 0; f < gp->width; f++) {
        const double *features = gp->known.features + f * ROW_LENGTH;
        double *gaps = cleared(gp->spare[3], end);
        gp->kernels->add_gaps(gaps, features, features[i], end);
        gp->roughness[gp->dimension_of[f]] -= ROUGH_DECAY * gp->variances[ROUGH] * gp->kernels->dot(weights, gaps, end);
    }
}

/* Adds point i's share of the likelihood's gradient. `sensitivity` comes as its row of the inverse covariance. */
static void add_row_gradient(GaussianProcess *gp, size_t i, double *sensitivity, double *radials)
{
    const RowKernels *kernels = gp->kernels;
    const KernelRow *row = relate(gp, &gp->known, i, &gp->known, 0, i + 1);
    const double *variances = gp->variances;
    size_t end = round_up_to_lanes(i + 1);
    kernels->scale(sensitivity, -1, end);
    kernels->add_scaled(sensitivity, gp->weights, gp->weights[i], end);
    memset(sensitivity + i + 1, 0, (end - i - 1) * sizeof *sensitivity);
    sensitivity[i] /= 2;
    gp->gradient[LINEAR] += variances[LINEAR] * kernels->dot(sensitivity, row->product, end);
    gp->gradient[SMOOTH] += variances[SMOOTH] * kernels->dot(sensitivity, row->smooth, end);
    gp->gradient[ROUGH] += variances[ROUGH] * kernels->dot(sensitivity, row->rough, end);
    add_row_roughness(gp, i, sensitivity, row);
    /* A feature's share is  sensitivity (linear a b + slope (a - b)^2); its squares are added point by point. */
    double *slope = cleared(gp->spare[2], end), *mixed = cleared(gp->spare[3], end);
    kernels->add_scaled(slope, row->smooth_slope, variances[SMOOTH], end);
    slope[i] = 0;
    kernels->add_products(radials, sensitivity, slope, end);
    radials[i] += kernels->dot(sensitivity, slope, end);
    kernels->scale(slope, -2, end);
    kernels->add_products(mixed, sensitivity, slope, end);
    kernels->add_scaled(mixed, sensitivity, variances[LINEAR], end);
    for (size_t f = 0; f < gp->width; f++) {
        const double *features = gp->known.features + f * ROW_LENGTH;
        gp->gradient[VARIANCES + gp->dimension_of[f]] += features[i] * kernels->dot(mixed, features, end);
    }
}

/* These two are the logarithms of the priors' medians. */
static double typical_variance(const GaussianProcess *gp, size_t which)
{
    return portable_log((gp->link == LINK_LOGIT ? RATE_SHARES : PRIOR_SHARES)[which] * gp->spread);
}

static double typical_relevance(const GaussianProcess *gp)
{
    double dimensions = 0;
    for (size_t f = 0; f < gp->width; f++)
        dimensions += f == 0 || gp->dimension_of[f] != gp->dimension_of[f - 1];
    return portable_log((gp->aim->pull != 0 ? RELEVANCE_EXTREME : RELEVANCE) / MAX(dimensions, 1));
}

static void add_prior_gradient(GaussianProcess *gp)
{
    for (size_t v = 0; v < VARIANCES; v++)
        gp->gradient[v] -= (gp->logs[v] - typical_variance(gp, v)) / (PRIOR_WIDTHS[v] * PRIOR_WIDTHS[v]);
    const bool *used = gp->aim->depends_on;
    double *logs = gp->logs + VARIANCES, typical = typical_relevance(gp);
    double scatter = gp->aim->pull != 0 ? SCATTER_EXTREME : RELEVANCE_SCATTER;
    Summary all = {0};
    for (size_t d = 0; d < gp->problem->dimension_count; d++)
        if (!used || used[d])
            summary_add(&all, logs[d]);
    for (size_t d = 0; d < gp->problem->dimension_count; d++)
        if (!used || used[d])
            gp->gradient[VARIANCES + d] -=
                (logs[d] - all.mean) / (scatter * scatter) +
                (all.mean - typical) / (RELEVANCE_WIDTH * RELEVANCE_WIDTH * (double)all.count);
}

/* Of the logarithm of the posterior. It also brings the latent values up to date. */
static void find_gradient(GaussianProcess *gp, const Observations *observed)
{
    size_t count = gp->known.count;
    memset(gp->gradient, 0, (VARIANCES + gp->problem->dimension_count) * sizeof(double));
    memset(gp->roughness, 0, gp->problem->dimension_count * sizeof(double));
    cholesky_invert(&gp->factor, gp->matrix);
    double *inverse = gp->spare[0], *radials = cleared(gp->spare[1], count);
    for (size_t i = 0; i < count; i++) {
        cholesky_inverse_row(&gp->factor, gp->matrix, i, inverse);
        if (gp->link != LINK_LOGIT) {
            Summary seen = latent_seen(gp, observed, i);
            Noise noise = noise_of(gp, &seen);
            double between = (gp->weights[i] * gp->weights[i] - inverse[i]) * noise.share;
            double within = (seen.squares / noise.single - (double)(seen.count - 1)) / noise.single;
            gp->gradient[NOISE] += (between + within) * gp->variances[NOISE] / 2;
        }
        Gaussian site = gp->sites[i];
        gp->latent_means[i] = site.mean - site.variance * gp->weights[i];
        gp->latent_variances[i] = MAX(site.variance * (1 - site.variance * inverse[i]), 0);
        add_row_gradient(gp, i, inverse, radials);
    }
    for (size_t f = 0; f < gp->width; f++)
        for (size_t i = 0; i < count; i++) {
            double feature = gp->known.features[f * ROW_LENGTH + i];
            gp->gradient[VARIANCES + gp->dimension_of[f]] += radials[i] * feature * feature;
        }
    dense_add(gp->gradient + VARIANCES, gp->roughness, 0.5, gp->problem->dimension_count);
    add_prior_gradient(gp);
}

/* Rprop: each hyperparameter follows its gradient's sign, with a stride that grows until that turns. */
static void rprop_step(GaussianProcess *gp)
{
    for (size_t h = 0; h < VARIANCES + gp->problem->dimension_count; h++) {
        double gradient = gp->gradient[h], turn = gradient * gp->last_gradient[h];
        gp->stride[h] = MIN(gp->stride[h] * (turn < 0 ? RPROP_SHRINK : turn > 0 ? RPROP_GROW : 1), 1);
        gp->logs[h] += gradient > 0 ? gp->stride[h] : gradient < 0 ? -gp->stride[h] : 0;
        gp->last_gradient[h] = gradient;
    }
    for (size_t v = 0; v < VARIANCES; v++)
        gp->logs[v] = MAX(gp->logs[v], portable_log(1e-8 * gp->spread));
}

/* The latent values at the points asked about. It leaves their covariances with the observations, whitened, in the
 * matrix. */
static void predict_latents(GaussianProcess *gp, double *means, double *variances)
{
    size_t count = gp->asked.count, end = round_up_to_lanes(count);
    for (size_t i = 0; i < gp->known.count; i++)
        memcpy(gp->matrix + i * ROW_LENGTH, relate(gp, &gp->known, i, &gp->asked, 0, end)->covariance,
               end * sizeof(double));
    gp->kernels->add_sum(cleared(means, end), (RowSum){gp->matrix, gp->known.count, gp->weights, 1, 1}, end);
    cholesky_whiten(&gp->factor, gp->matrix, end);
    cleared(variances, end);
    for (size_t i = 0; i < gp->known.count; i++)
        gp->kernels->add_products(variances, gp->matrix + i * ROW_LENGTH, gp->matrix + i * ROW_LENGTH, end);
    for (size_t p = 0; p < count; p++) {
        double prior =
            gp->spread + gp->variances[LINEAR] * gp->asked.lengths[p] + gp->variances[SMOOTH] + gp->variances[ROUGH];
        means[p] += gp->offset;
        variances[p] = MAX(prior - variances[p], 0);
    }
}

Link gp_link(const GaussianProcess *gp)
{
    return gp->link;
}

void gp_set_link(GaussianProcess *gp, Link link)
{
    gp->fitted &= gp->link == link;
    gp->link = link;
}

/* The last fit's beliefs are the start for this one. */
static void start_latents(GaussianProcess *gp, const Observations *observed, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        gp->latent_means[i] = gp->link == LINK_LOG ? portable_log(observed[i].seen.mean) : 0;
        gp->latent_variances[i] = 1;
        if (gp->fitted)
            embed(gp, observed[i].point, i);
    }
    if (gp->fitted)
        predict_latents(gp, gp->latent_means, gp->latent_variances);
}

void gp_fit(GaussianProcess *gp, const Observations *observed, size_t count, const double *centre, double level)
{
    Summary values = {0};
    bool logs = gp->link == LINK_LOG, is_rate = gp->link == LINK_LOGIT;
    for (size_t i = 0; i < count; i++)
        summary_add(&values, logs ? portable_log(observed[i].seen.mean) : observed[i].seen.mean - observed[i].prior);
    gp->level = !logs ? level : level > 0 ? portable_log(level) : values.mean;
    double least_spread = LEAST_SPREAD * (logs ? 1 : gp->aim->scale);
    if (gp->link != LINK_IDENTITY)
        start_latents(gp, observed, count);
    bool barely_grown = count > gp->known.count && (double)count < REFIT_GROWTH * (double)gp->fitted_count;
    gp->known.count = count;
    gp->offset = is_rate ? 0 : values.mean;
    gp->spread = is_rate ? RATE_SPREAD : MAX(values.squares / (double)count, least_spread * least_spread);
    for (size_t f = 0; f < gp->width; f++) {
        double *features = cleared(gp->unstretched + f * ROW_LENGTH, count);
        gp->centre[f] = plain_feature(gp, centre, f);
        for (size_t i = 0; i < count; i++)
            features[i] = plain_feature(gp, observed[i].point, f) - gp->centre[f];
    }
    for (size_t h = 0; h < VARIANCES + gp->problem->dimension_count; h++) {
        if (!gp->fitted)
            gp->logs[h] = h < VARIANCES ? typical_variance(gp, h) : typical_relevance(gp);
        gp->stride[h] = RPROP_START;
        gp->last_gradient[h] = 0;
    }
    int iterations = !gp->fitted ? FIRST_FIT_STEPS : barely_grown ? 0 : LATER_FIT_STEPS;
    if (iterations > 0)
        gp->fitted_count = count;
    gp->fitted = true;
    condition(gp, observed);
    for (int i = 0; i < iterations; i++) {
        find_gradient(gp, observed);
        rprop_step(gp);
        condition(gp, observed);
    }
}

double gp_roughness(const GaussianProcess *gp, size_t dimension)
{
    return gp->roughness[dimension];
}

double gp_noise(const GaussianProcess *gp)
{
    return gp->link == LINK_LOGIT ? 0.25
                                  : gp->variances[NOISE] * (gp->link == LINK_LOG ? portable_exp(2 * gp->level) : 1);
}

double gp_mean(GaussianProcess *gp, const double *point, double *slopes)
{
    const RowKernels *kernels = gp->kernels;
    size_t end = round_up_to_lanes(gp->known.count);
    embed(gp, point, 0);
    const KernelRow *row = relate(gp, &gp->asked, 0, &gp->known, 0, end);
    double link_slope, latent = gp->offset + kernels->dot(gp->weights, row->covariance, end);
    double mean = link_outcome(gp->link, gp->aim, latent, &link_slope);
    if (!slopes)
        return mean;
    /* The rough part has no slope worth following. */
    double outward = 2 * gp->variances[SMOOTH] * kernels->dot(gp->weights, row->smooth_slope, end);
    double *pulls = cleared(gp->spare[0], end);
    kernels->add_products(pulls, gp->weights, row->smooth_slope, end);
    kernels->scale(pulls, -2 * gp->variances[SMOOTH], end);
    kernels->add_scaled(pulls, gp->weights, gp->variances[LINEAR], end);
    memset(slopes, 0, gp->problem->dimension_count * sizeof *slopes);
    for (size_t f = 0; f < gp->width; f++) {
        size_t d = gp->dimension_of[f];
        const Dimension *dimension = &gp->problem->dimensions[d];
        double slope = kernels->dot(pulls, gp->known.features + f * ROW_LENGTH, end) +
                       outward * gp->asked.features[f * ROW_LENGTH];
        if (!dimension->unordered)
            slopes[d] = link_slope * slope * gp->stretch[f] * dimension_warp_slope(dimension, point[d]);
    }
    return mean;
}

void gp_predict(GaussianProcess *gp, const double *points, size_t count, bool joint, double *means, double *covariance)
{
    double *latent_means = gp->spare[0], *latent_variances = gp->spare[1], *row = gp->spare[2];
    double *gains = gp->spare[3]; /* a gain turns a latent deviation into the outcome's */
    for (size_t p = 0; p < count; p++)
        embed(gp, points + p * gp->problem->dimension_count, p);
    predict_latents(gp, latent_means, latent_variances);
    for (size_t p = 0; p < count; p++) {
        Gaussian outcome = link_moments(gp->link, (Gaussian){latent_means[p], latent_variances[p]});
        gains[p] = latent_variances[p] > 0 ? sqrt(outcome.variance / latent_variances[p]) : 1;
        means[p] = outcome.mean;
        covariance[joint ? p * count + p : p] = outcome.variance;
        if (!joint)
            continue;
        size_t end = round_up_to_lanes(p);
        memcpy(row, relate(gp, &gp->asked, p, &gp->asked, 0, end)->covariance, end * sizeof *row);
        gp->kernels->add_sum(row, (RowSum){gp->matrix, gp->known.count, gp->matrix + p, ROW_LENGTH, -1}, end);
        for (size_t q = 0; q < p; q++)
            covariance[p * count + q] = gains[p] * gains[q] * row[q];
    }
}
