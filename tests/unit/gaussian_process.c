/* The Gaussian process of a search, and its tuned kernels against the plain ones of num/dense.h. */
#include "optimize/bayes/gaussian_process.h"

#include <string.h>

#include "base/memory.h"
#include "check.h"
#include "num/dense.h"
#include "num/exp.h"
#include "optimize/bayes/cholesky.h"

enum { WIDTH = 4, POINTS = 203 };

static Error error;
static const Dimension fine[WIDTH] = {{1000}, {1000}, {1000}, {1000}};
static Aim aim = {1, 1, 1, 1};
static const Problem problem = {fine, WIDTH, &aim, 1};

static KernelSet best_set(void)
{
    KernelSet set;
    REQUIRE(cpu_kernels(&set, &error));
    return set;
}

static void check_factor(const RowKernels *kernels, size_t size)
{
    static double plain[ROW_LENGTH * ROW_LENGTH], scratch[ROW_LENGTH * ROW_LENGTH], solved[ROW_LENGTH];
    double *upper, *inverted, *row;
    const DenseArray arrays[] = {{&upper, COUNT_OF(plain)}, {&inverted, COUNT_OF(plain)}, {&row, ROW_LENGTH}};
    REQUIRE(dense_allocate(arrays, COUNT_OF(arrays), &error));
    for (size_t i = 0; i < size; i++) {
        solved[i] = row[i] = cos((double)i);
        for (size_t j = 0; j <= i; j++)
            plain[i * size + j] = upper[j * ROW_LENGTH + i] = exp(-fabs(sin((double)i) - sin((double)j))) + (i == j);
    }
    Cholesky factor = {kernels, size, upper};
    cholesky_factor(&factor, 0);
    cholesky_solve(&factor, row);
    dense_factor(plain, size, 0);
    dense_solve_lower(plain, size, solved);
    dense_solve_upper(plain, size, solved);
    for (size_t i = 0; i < size; i++)
        CHECK_NEAR(row[i], solved[i], 1e-11);
    cholesky_invert(&factor, inverted);
    dense_invert(plain, size, scratch);
    for (size_t i = 0; i < size; i++) {
        cholesky_inverse_row(&factor, inverted, i, row);
        for (size_t j = 0; j <= i; j++)
            CHECK_NEAR(row[j], plain[i * size + j], 1e-11);
    }
    free(upper);
}

static void the_factor_solves_and_inverts_as_the_plain_one_does(void)
{
    const size_t sizes[] = {1, 7, 8, 33, 121, ROW_LENGTH};
    for (KernelSet set = KERNELS_PORTABLE; set <= best_set(); set++)
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            check_factor(KERNELS_FOR(row_kernels, set), sizes[i]);
}

static void a_row_of_covariances_follows_the_formula(void)
{
    static _Alignas(64) KernelRow row;
    static _Alignas(64) double places[LANES] = {0.5, 0.501, 0.4, 0, -1, 3, 10, 1000}, lengths[LANES];
    for (KernelSet set = KERNELS_PORTABLE; set <= best_set(); set++) {
        const RowKernels *kernels = KERNELS_FOR(row_kernels, set);
        memset(&row, 0, sizeof row);
        memset(lengths, 0, sizeof lengths);
        kernels->add_products(lengths, places, places, LANES);
        kernels->add_scaled(row.product, places, 0.5, LANES);
        kernels->add_gaps(row.gaps, places, 0.5, LANES);
        kernels->relate(&row, (KernelParts){1, 2, 3, 4}, lengths, 0.25, LANES);
        for (size_t i = 0; i < LANES; i++) {
            double gap = fabs(places[i] - 0.5), base = 1 + gap * gap / 8;
            CHECK_NEAR(row.covariance[i], 1 + places[i] + 3 * pow(base, -4) + 4 * exp(-ROUGH_DECAY * gap), 1e-11);
            CHECK_NEAR(row.smooth_slope[i], -0.5 * pow(base, -5), 1e-12);
        }
    }
}

/* One observation each of random points. The last `crowd` of them lie near the middle, as late in a search. */
static GaussianProcess *fit(double (*outcome)(const double *x, Random *random), Link link, size_t crowd, uint64_t seed)
{
    static double points[POINTS][WIDTH];
    Observations observed[POINTS] = {0};
    Random random = random_stream(seed, 0);
    problem_latin_hypercube(&problem, &random, *points, POINTS);
    for (size_t i = 0; i < POINTS; i++) {
        for (size_t d = 0; i >= POINTS - crowd && d < WIDTH; d++)
            points[i][d] = 0.5 + 0.02 * random_normal(&random);
        observed[i].point = points[i];
        summary_add(&observed[i].seen, outcome(points[i], &random));
    }
    GaussianProcess *gp = gp_new(&problem, &aim, &error);
    REQUIRE(gp);
    gp_set_link(gp, link);
    for (int round = 0; round < 3; round++)
        gp_fit(gp, observed, POINTS, (double[WIDTH]){0.5, 0.5, 0.5, 0.5}, 1);
    return gp;
}

static double wave(const double *x, Random *random)
{
    return sin(5 * x[0]) + x[1] * x[1] + (random ? 0.2 * random_normal(random) : 0);
}

static void a_process_learns_a_noisy_curve_and_knows_its_own_error(void)
{
    enum { ASKED = 150, SEEDS = 10 };
    double asked[ASKED][WIDTH], means[ASKED], variances[ASKED], slopes[WIDTH], covered = 0, squares = 0;
    double slope_squares[3] = {0};
    problem_latin_hypercube(&problem, &(Random){1}, *asked, ASKED);
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        GaussianProcess *gp = fit(wave, LINK_IDENTITY, 0, seed);
        gp_predict(gp, *asked, ASKED, false, means, variances);
        for (size_t i = 0; i < ASKED; i++) {
            squares += pow(means[i] - wave(asked[i], NULL), 2);
            covered += fabs(means[i] - wave(asked[i], NULL)) < 2 * sqrt(variances[i]);
        }
        CHECK_NEAR(gp_mean(gp, asked[0], NULL), means[0], 1e-9);
        gp_mean(gp, (double[]){0.6, 0.5, 0.5, 0.5}, slopes);
        for (size_t d = 0; d < 3; d++)
            slope_squares[d] += pow(slopes[d] - (double[]){5 * cos(3), 1, 0}[d], 2) / SEEDS;
        gp_free(gp);
    }
    CHECK_NEAR(sqrt(squares / ASKED / SEEDS), 0, 0.2 / 2);
    CHECK_NEAR(sqrt(slope_squares[0]), 0, 0.8);
    CHECK_NEAR(sqrt(slope_squares[1]), 0, 0.35);
    CHECK_NEAR(sqrt(slope_squares[2]), 0, 0.15);
    CHECK(covered > 0.9 * ASKED * SEEDS);
}

/* Its mean is 1 in the middle, but the mean of its logarithm there is -0.125. */
static double skewed_amount(const double *x, Random *random)
{
    return exp(2 * (x[0] - x[1]) + 0.5 * random_normal(random) - 0.125);
}

static void an_amounts_mean_is_not_taken_for_its_median(void)
{
    Summary means = {0};
    for (uint64_t seed = 1; seed <= 12; seed++) {
        GaussianProcess *gp = fit(skewed_amount, LINK_LOG, 0, seed);
        summary_add(&means, gp_mean(gp, (double[WIDTH]){0.5, 0.5, 0.5, 0.5}, NULL));
        gp_free(gp);
    }
    CHECK_NEAR(means.mean, 1, 0.05);
}

static double jumps_along_the_third(const double *x, Random *random)
{
    return x[0] + x[1] * x[3] + floor(6 * x[2]) / 6 + 0.1 * random_normal(random);
}

static void the_parameter_with_jumps_looks_roughest(void)
{
    int found = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        GaussianProcess *gp = fit(jumps_along_the_third, LINK_IDENTITY, 150, seed);
        found += gp_roughness(gp, 2) > MAX(gp_roughness(gp, 0), MAX(gp_roughness(gp, 1), gp_roughness(gp, 3)));
        gp_free(gp);
    }
    CHECK(found >= 9);
}

static void every_instruction_set_gives_the_same_bits(void)
{
    static const char *const names[] = {"portable", "avx2", "avx512"};
    const double asked[2][WIDTH] = {{0.1, 0.2, 0.3, 0.4}, {0.2, 0.2, 0.4, 0.3}};
    double results[COUNT_OF(names)][2 + 4 + WIDTH] = {0};
    for (KernelSet set = KERNELS_PORTABLE, best = best_set(); set <= best; set++) {
        setenv("PROXYPLAY_KERNELS", names[set], 1);
        GaussianProcess *gp = fit(skewed_amount, LINK_LOG, 0, 1);
        gp_predict(gp, *asked, 2, true, results[set], results[set] + 2);
        gp_mean(gp, *asked, results[set] + 6);
        gp_free(gp);
        CHECK_NEAR(results[set][0], exp(-0.2), 0.25);
        for (size_t i = 0; i < COUNT_OF(results[0]); i++)
            CHECK(results[set][i] == results[KERNELS_PORTABLE][i]);
    }
}

int main(void)
{
    RUN(the_factor_solves_and_inverts_as_the_plain_one_does);
    RUN(a_row_of_covariances_follows_the_formula);
    RUN(a_process_learns_a_noisy_curve_and_knows_its_own_error);
    RUN(an_amounts_mean_is_not_taken_for_its_median);
    RUN(the_parameter_with_jumps_looks_roughest);
    RUN(every_instruction_set_gives_the_same_bits);
    return check_status();
}
