/* The Bayesian optimiser through ask and tell, on games whose true outcomes are known. */
#include "optimize/bayes.h"

#include <string.h>

#include "check.h"
#include "num/exp.h"
#include "optimize/bayes/link.h"
#include "optimize/effects.h"
#include "optimize/feasible.h"
#include "optimize/race.h"

enum { WIDTH = 3 };

static Error error;
static const Dimension fine[] = {{1000}, {1000}, {1000}};

typedef struct {
    double (*mean)(const double *x); /* NaN where the design is invalid */
    double noise;                    /* or 0 for wins and losses */
    Problem problem;
    Aim aim;
    Random random;
    BayesOptimizer *optimizer;
    size_t spent, invalid, illegal, initial_batches;
    double best[WIDTH], expected;
} Trial;

static void open_trial(Trial *trial, uint64_t seed)
{
    trial->problem.dimensions = fine;
    trial->problem.dimension_count = WIDTH;
    trial->problem.aims = &trial->aim;
    trial->problem.aim_count = 1;
    trial->random = random_stream(seed, 0);
    REQUIRE((trial->optimizer = bayes_new(&trial->problem, NULL, NULL, &trial->random, &error)));
}

/* Tells the results one at a time, last first, as an engine elsewhere might. */
static void play(Trial *trial, const double *points, size_t count)
{
    while (count-- > 0) {
        const double *x = points + count * WIDTH;
        double mean = trial->mean(x);
        double outcome = trial->noise > 0 ? mean + trial->noise * random_normal(&trial->random)
                                          : random_chance(&trial->random, mean);
        trial->invalid += isnan(mean) != 0;
        REQUIRE(bayes_tell(trial->optimizer, x, &outcome, 1, &error));
    }
}

static bool finish_trial(Trial *trial, size_t observations)
{
    const double *points;
    size_t count;
    bool ok;
    bayes_begin(trial->optimizer, (Effort){observations, 0, 0.03});
    while ((ok = bayes_ask(trial->optimizer, &points, &count, &error)) && count > 0) {
        trial->spent += count;
        trial->initial_batches += strcmp(bayes_phase(trial->optimizer), "initial") == 0;
        for (size_t i = 0; i < count; i++)
            trial->illegal += !problem_allows(&trial->problem, points + i * WIDTH);
        play(trial, points, count);
    }
    CHECK(trial->spent <= observations);
    ok = ok && bayes_answer(trial->optimizer, trial->best, &trial->expected, &error);
    if (ok && trial->aim.pull == 0 && !isnan(bayes_distance(trial->optimizer)) && trial->noise > 0)
        CHECK_NEAR(bayes_distance(trial->optimizer), fabs(trial->mean(trial->best) - trial->aim.low), 0.05);
    bayes_free(trial->optimizer);
    return ok;
}

static double sum(const double *x)
{
    return x[0] + x[1] + x[2];
}

static double win_rate(const double *x)
{
    return 1 / (1 + exp(6 - 4 * sum(x)));
}

static Trial staying_close(const double *origin, uint64_t seed)
{
    Trial trial = {win_rate, .problem = {.origin = origin, .change_cost = 0.03, .slack = 0.015},
                   .aim = {0.5, 0.5, 1, 1}};
    open_trial(&trial, seed);
    REQUIRE(finish_trial(&trial, 240));
    return trial;
}

static void a_design_that_hardly_ever_wins_is_mended(void)
{
    int mended = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Trial trial = staying_close((double[]){0.1, 0.1, 0.1}, seed);
        mended += fabs(win_rate(trial.best) - 0.5) < 0.1;
    }
    CHECK(mended >= 18);
}

static void a_fair_design_is_kept_and_an_unfair_one_is_not(void)
{
    const double fair[] = {0.5, 0.5, 0.5}, unfair[] = {0.58, 0.58, 0.58}; /* it wins 72% */
    int kept = 0, wrongly_kept = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        Trial trial = staying_close(fair, seed);
        kept += trial.best[0] == fair[0] && trial.best[1] == fair[1] && trial.best[2] == fair[2];
    }
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Trial trial = staying_close(unfair, seed);
        wrongly_kept += sum(trial.best) == sum(unfair);
    }
    CHECK(kept >= 188);
    CHECK(wrongly_kept == 0);
}

/* Outside a ball that fills a twentieth of the cube. */
static double outside_ball(void *context, const double *x)
{
    (void)context;
    return MAX(sqrt(pow(x[0] - 0.7, 2) + pow(x[1] - 0.3, 2) + pow(x[2] - 0.5, 2)) - 0.2285, 0);
}

static void constraints_that_leave_a_twentieth_are_never_broken(void)
{
    /* The ball holds sums from 1.104 to 1.896: one target is inside, and the other must be approached along the edge.
     */
    const double targets[][2] = {{1.75, 1.75}, {2.5, 1.896}};
    for (size_t i = 0; i < 6; i++) {
        Trial trial = {sum, 0.05, {.violation = outside_ball}, {targets[i % 2][0], targets[i % 2][0], 1, 1}};
        open_trial(&trial, i);
        REQUIRE(finish_trial(&trial, 120));
        CHECK(trial.illegal == 0 && trial.spent == 120 && outside_ball(NULL, trial.best) == 0);
        CHECK_NEAR(sum(trial.best), targets[i % 2][1], 0.025);
    }
}

static double misses_the_total(void *total, const double *x)
{
    return fabs(round(40 * sum(x)) - *(double *)total);
}

static void whole_numbers_are_given_an_exact_sum_or_the_search_says_that_it_cannot(void)
{
    double total = 113, point[WIDTH];
    Problem problem = {(Dimension[]){{40}, {40}, {40}}, WIDTH, .violation = misses_the_total, .context = &total};
    Random random = random_stream(1, 0);
    for (int i = 0; i < 50; i++) {
        problem_latin_hypercube(&problem, &random, point, 1);
        CHECK(feasible_repair(&problem, point, NULL));
        CHECK_NEAR(40 * sum(point), total, 1e-9);
    }
    total = 121;
    CHECK(!feasible_redraw(&problem, point, &random, &error) && strstr(error.message, "constraints"));
    error = (Error){0};
}

static double valid_in_half(const double *x)
{
    return x[0] > x[1] ? NAN : 2 * x[0] + x[2];
}

static double never_valid(const double *x)
{
    return x[0] * NAN;
}

static void invalid_designs_are_avoided_and_never_returned(void)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Trial trial = {valid_in_half, 0.05, .aim = {2.6, 2.6, 1, 1}};
        open_trial(&trial, seed);
        REQUIRE(finish_trial(&trial, 160));
        CHECK_NEAR(valid_in_half(trial.best), 2.6, 0.03);
        CHECK(trial.invalid > 0 && trial.invalid < 160 / 4);
    }
    Trial trial = {never_valid, 0.05, .aim = {1, 1, 0, 1}};
    open_trial(&trial, 1);
    CHECK(!finish_trial(&trial, 50) && strstr(error.message, "invalid") && trial.spent == 50);
    error = (Error){0};
}

static void old_observations_replace_the_initial_design_and_illegal_ones_are_no_answer(void)
{
    enum { OLD = 2000 };
    static double points[OLD][WIDTH];
    for (size_t observations = 0; observations <= 10; observations += 10) {
        Trial trial = {sum, 0.1, {.violation = outside_ball}, {1.75, 1.75, 1, 1}};
        open_trial(&trial, 1);
        problem_latin_hypercube(&trial.problem, &trial.random, *points, OLD);
        play(&trial, *points, OLD);
        REQUIRE(finish_trial(&trial, observations));
        CHECK(trial.initial_batches == 0 && outside_ball(NULL, trial.best) == 0);
        CHECK_NEAR(sum(trial.best), 1.75, 0.025);
    }
}

/* A broad peak of height 1 at the one corner, and a narrower one of 1.3 near the other. */
static double two_peaks(const double *x)
{
    double low = 0, high = 0;
    for (int d = 0; d < WIDTH; d++) {
        low += pow(x[d] - 0.2, 2);
        high += pow(x[d] - 0.8, 2);
    }
    return MAX(exp(-3 * low), 1.3 * exp(-14 * high));
}

static void the_higher_of_two_peaks_is_climbed_to_its_top(void)
{
    int found = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        Trial trial = {two_peaks, 0.1, .aim = {-INFINITY, INFINITY, 0, 1, EXTREME_PULL}};
        open_trial(&trial, seed);
        REQUIRE(finish_trial(&trial, 160));
        found += two_peaks(trial.best) > 1.25;
    }
    CHECK(found >= 9);
}

static void a_rates_moments_are_those_of_a_fine_sum(void)
{
    const Gaussian cases[] = {{0, 0.01}, {-2, 1}, {1, 2}};
    for (const Gaussian *latent = cases; latent < cases + COUNT_OF(cases); latent++) {
        double mean = 0, square = 0;
        for (int i = -800; i <= 800; i++) {
            double z = i / 100.0, weight = exp(-z * z / 2) / sqrt(2 * M_PI) / 100;
            double rate = 1 / (1 + exp(-latent->mean - z * sqrt(latent->variance)));
            mean += weight * rate;
            square += weight * rate * rate;
        }
        CHECK_NEAR(link_moments(LINK_LOGIT, *latent).mean, mean, 0.002);
        CHECK_NEAR(link_moments(LINK_LOGIT, *latent).variance / (square - mean * mean), 1, 0.03);
    }
    /* 30 wins in 40 have log odds ln 3, with a variance of 1/30 + 1/10. */
    Gaussian site = rate_site(&(Summary){40, 0.75}, (Gaussian){log(3), 0});
    CHECK_NEAR(site.mean, log(3), 1e-9);
    CHECK_NEAR(site.variance, 1. / 30 + 1. / 10, 1e-9);
}

/* The true main effect is the mean difference over the corners of the other two parameters' windows. */
static double true_effect(const ParameterEffect *effects, size_t d)
{
    double total = 0, x[WIDTH];
    for (size_t corner = 0; corner < 8; corner++) {
        for (size_t i = 0; i < WIDTH; i++)
            x[i] = corner >> i & 1 ? effects[i].to : effects[i].from;
        total += (corner >> d & 1 ? 1 : -1) * win_rate(x) / 4;
    }
    return total;
}

static void an_effects_interval_holds_the_truth_nineteen_times_in_twenty(void)
{
    enum { ROWS = 60, REPEATS = 1000 };
    const double centres[][WIDTH] = {{0.5, 0.5, 0.5}, {1, 0.9, 0.2}}; /* even, and 92% at a bound */
    Problem problem = {fine, WIDTH, &(Aim){0}, 1};
    Random random = random_stream(1, 0);
    for (size_t c = 0; c < COUNT_OF(centres); c++) {
        ParameterEffect effects[WIDTH];
        REQUIRE(effects_list(&problem, centres[c], effects) == WIDTH);
        double points[ROWS][WIDTH], wins[ROWS], covered = 0;
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            REQUIRE(effects_design(&problem, effects, WIDTH, &random, *points, ROWS) == ROWS);
            for (size_t i = 0; i < ROWS; i++)
                wins[i] = random_chance(&random, win_rate(points[i]));
            REQUIRE(effects_estimate(&problem, (EffectData){*points, wins, ROWS}, 0, effects, WIDTH, &error));
            for (size_t d = 0; d < WIDTH; d++)
                covered += fabs(effects[d].mean - true_effect(effects, d)) <= effects[d].margin;
        }
        CHECK_NEAR(covered / WIDTH / REPEATS, 0.965, 0.025);
    }
}

/* A design is a number, an edit adds 1 or 2, and odd numbers are invalid. */
static bool add_one_or_two(const char *design, Random *random, Buffer *edited, Error *fault)
{
    (void)fault;
    char text[32];
    snprintf(text, sizeof text, "%ld", strtol(design, NULL, 10) + random_between(random, 1, 2));
    buffer_add_text(edited, text);
    return true;
}

static double no_cost(void *context, const char *design)
{
    (void)context, (void)design;
    return 0;
}

static bool play_evens(void *context, const char *const *designs, size_t count, double *outcomes, Error *fault)
{
    (void)context, (void)fault;
    for (size_t i = 0; i < count; i++)
        outcomes[i] = strtol(designs[i], NULL, 10) % 2 ? NAN : strtod(designs[i], NULL) - 7;
    return true;
}

static void a_race_leaves_an_invalid_start_and_passes_over_invalid_edits(void)
{
    Problem problem = {.aims = &(Aim){0, 0, 1, 1}, .aim_count = 1};
    Random random = random_stream(1, 0);
    Buffer design = {0};
    buffer_add_text(&design, "1");
    REQUIRE(race_run(&(RaceSettings){add_one_or_two, no_cost, play_evens, .observations = 2000, .tolerance = 0.03},
                     &problem, &random, &design, &error));
    CHECK(strcmp(buffer_text(&design), "6") == 0);
    buffer_free(&design);
}

int main(void)
{
    RUN(a_design_that_hardly_ever_wins_is_mended);
    RUN(a_fair_design_is_kept_and_an_unfair_one_is_not);
    RUN(constraints_that_leave_a_twentieth_are_never_broken);
    RUN(whole_numbers_are_given_an_exact_sum_or_the_search_says_that_it_cannot);
    RUN(invalid_designs_are_avoided_and_never_returned);
    RUN(old_observations_replace_the_initial_design_and_illegal_ones_are_no_answer);
    RUN(the_higher_of_two_peaks_is_climbed_to_its_top);
    RUN(a_rates_moments_are_those_of_a_fine_sum);
    RUN(an_effects_interval_holds_the_truth_nineteen_times_in_twenty);
    RUN(a_race_leaves_an_invalid_start_and_passes_over_invalid_edits);
    return check_status();
}
