/* The parts of the searches, each against something worked out independently. */
#include <gsl/gsl_linalg.h>
#include <string.h>

#include "check.h"
#include "num/dense.h"
#include "num/exp.h"
#include "optimize/bayes.h"
#include "optimize/gauss_newton.h"
#include "optimize/genetic.h"
#include "optimize/pareto.h"

enum { WIDTH = 4, CROWD = 20000 };

static Error error;
static const Dimension fine[] = {{1000000}, {1000000}, {1000000}, {1000000}};

static void the_inverse_is_gsls(void)
{
    enum { SIZE = 11 };
    double roots[SIZE * SIZE], ours[SIZE * SIZE], theirs[SIZE * SIZE], scratch[SIZE * SIZE], x[SIZE];
    Random random = random_stream(1, 0);
    for (int i = 0; i < SIZE * SIZE; i++)
        roots[i] = random_normal(&random);
    for (int i = 0; i < SIZE * SIZE; i++) {
        theirs[i] = i / SIZE == i % SIZE;
        for (int k = 0; k < SIZE; k++)
            theirs[i] += roots[i / SIZE * SIZE + k] * roots[i % SIZE * SIZE + k];
        ours[i] = theirs[i];
    }
    gsl_matrix_view view = gsl_matrix_view_array(theirs, SIZE, SIZE);
    gsl_linalg_cholesky_decomp1(&view.matrix);
    gsl_linalg_cholesky_invert(&view.matrix);
    dense_factor(ours, SIZE, 0);
    for (int i = 0; i < SIZE; i++)
        x[i] = i == 3;
    dense_solve_lower(ours, SIZE, x);
    dense_solve_upper(ours, SIZE, x);
    dense_invert(ours, SIZE, scratch);
    for (int i = 0; i < SIZE; i++) {
        CHECK_NEAR(x[i], theirs[3 * SIZE + i], 1e-12);
        for (int j = 0; j <= i; j++)
            CHECK_NEAR(ours[i * SIZE + j], theirs[i * SIZE + j], 1e-12);
    }
}

/* Keeps the first two generations. The individuals before `fit` have distance 0.099, the rest 0.299. */
typedef struct {
    float generations[2][CROWD][WIDTH];
    size_t calls, fit;
    bool lone; /* the first individual alone breeds */
} Census;

static bool take_census(void *context, const float *designs, size_t count, float *distances, Error *fault)
{
    (void)fault;
    Census *census = context;
    memcpy(census->generations[census->calls++], designs, count * sizeof(float[WIDTH]));
    for (size_t i = 0; i < count; i++)
        distances[i] = census->lone ? (i ? 1e18F : 0) : i < census->fit ? 0.099F : 0.299F;
    return true;
}

static Census *breed_once(const Dimension *genes, GeneticSettings breeding, size_t fit, bool lone, uint64_t seed)
{
    static Census census;
    census = (Census){.fit = fit, .lone = lone};
    double best[WIDTH];
    Random random = random_stream(seed, 0);
    REQUIRE(genetic_search(genes, WIDTH, &breeding, (Fitness){take_census, &census, true}, &random, best, &error));
    return &census;
}

static size_t parent_of(const Census *census, size_t population, size_t child, size_t gene)
{
    size_t parent = 0;
    while (parent < population && census->generations[0][parent][gene] != census->generations[1][child][gene])
        parent++;
    return parent;
}

static void the_wheel_favours_the_nearer_by_the_inverse_of_distance(void)
{
    enum { SOME = 3001 };
    const Census *census = breed_once(fine, (GeneticSettings){SOME, 2}, SOME / 2, false, 1);
    double fit = 0;
    for (size_t child = 0; child < SOME; child++) {
        CHECK(parent_of(census, SOME, child, 0) < SOME);
        fit += parent_of(census, SOME, child, 0) < SOME / 2;
    }
    CHECK_NEAR(fit / SOME, 0.75, 0.025);
}

static void a_fifth_of_the_couples_cross_over_at_one_point(void)
{
    enum { SOME = 2000 };
    const Census *census = breed_once(fine, (GeneticSettings){SOME, 2, .crossover = 0.2}, 0, false, 2);
    double cuts[WIDTH] = {0};
    for (size_t child = 0; child < SOME; child += 2) {
        size_t parent = parent_of(census, SOME, child, 0), cut = 1;
        const float *genes = census->generations[1][child];
        while (cut < WIDTH && genes[cut] == census->generations[0][parent][cut])
            cut++;
        cuts[cut % WIDTH] += 2.0 / SOME;
    }
    CHECK_NEAR(cuts[0], 0.8, 0.04);
    for (size_t cut = 1; cut < WIDTH; cut++)
        CHECK_NEAR(cuts[cut], 0.2 / 3, 0.025);
}

static void a_tenth_of_the_genes_mutate_normally_or_to_another_label(void)
{
    const Dimension genes[WIDTH] = {{1000000}, {1000000}, {1000000}, {2, true}};
    const Census *census = breed_once(genes, (GeneticSettings){CROWD, 2, .mutation = 0.1, .sigma = 0.001}, 0, true, 3);
    const float *parent = census->generations[0][0];
    Summary moves = {0};
    double labels[3] = {0}, beyond = 0, neighbours = 0;
    for (size_t child = 0; child < CROWD; child++) {
        const float *now = census->generations[1][child];
        labels[(int)(now[3] * 2)] += 1.0 / CROWD;
        neighbours += now[0] != parent[0] && now[1] != parent[1];
        for (size_t g = 0; g < 3; g++) {
            beyond += fabsf(now[g] - parent[g]) > 0.002;
            if (now[g] != parent[g])
                summary_add(&moves, now[g] - parent[g]);
        }
    }
    CHECK_NEAR((double)moves.count / (3 * CROWD), 0.1, 0.004);
    CHECK_NEAR(neighbours / CROWD, 0.01, 0.0025);
    CHECK_NEAR(moves.mean, 0, 0.00005);
    CHECK_NEAR(summary_sd(&moves), 0.001, 0.00003);
    CHECK_NEAR(beyond / (double)moves.count, 0.0455, 0.009);
    for (int label = 0; label < 3; label++)
        CHECK_NEAR(labels[label], label == (int)(parent[3] * 2) ? 0.9 : 0.05, 0.007);
}

/* One outcome, 2 a + b, asked to rise by 0.5 from (0.2, 0.2). */
static void step_from_start(Problem problem, double *point)
{
    static const double start[] = {0.2, 0.2};
    double scratch[32];
    problem.dimensions = problem.dimensions ? problem.dimensions : fine;
    problem.dimension_count = 2;
    problem.aims = &(Aim){1.1, 1.1, 1, 1};
    problem.aim_count = 1;
    problem.origin = start;
    memcpy(point, start, sizeof start);
    for (int i = 0; i < 8; i++)
        gauss_newton_step(&problem, &(Linearization){(double[]){2 * point[0] + point[1]}, (double[]){2, 1}, NULL, 10},
                          point, scratch);
}

static void a_step_is_the_shortest_that_cancels_the_miss(void)
{
    double point[2];
    step_from_start((Problem){0}, point);
    CHECK_NEAR(point[0], 0.4, 1e-4);
    CHECK_NEAR(point[1], 0.3, 1e-4);
}

static void a_cost_of_change_moves_only_the_strongest_parameter(void)
{
    double point[2];
    step_from_start((Problem){.change_cost = 0.03}, point);
    CHECK_NEAR(point[0], 0.45, 1e-3);
    CHECK(point[1] == 0.2);
}

static void other_parameters_make_up_for_a_constraint_or_a_coarse_step(void)
{
    double point[2];
    step_from_start((Problem){.linear_constraints = (double[]){1, 0, 0.3}, .linear_count = 1}, point);
    CHECK(point[0] <= 0.3);
    CHECK_NEAR(2 * point[0] + point[1], 1.1, 1e-3);
    step_from_start((Problem){.dimensions = (Dimension[]){{1000000}, {5}}}, point);
    CHECK(point[1] == 0.2 || point[1] == 0.4);
    CHECK_NEAR(2 * point[0] + point[1], 1.1, 1e-3);
}

/* A game whose outcomes are 0.48 and 0.85 at (0.3, 0.8, any, any) and, in the unit square, nowhere else. */
typedef struct {
    double noise, bias;
    Random random;
    size_t spent;
} Toy;

static bool play_toy(void *context, const double *points, size_t count, double *outcomes, Error *fault)
{
    (void)fault;
    Toy *toy = context;
    for (const double *x = points; x < points + count * WIDTH; x += WIDTH) {
        *outcomes++ = 2 * x[0] * x[1] + toy->bias + toy->noise * random_normal(&toy->random);
        *outcomes++ = x[1] * x[1] - x[0] + 0.51 + toy->noise * random_normal(&toy->random);
    }
    toy->spent += count;
    return true;
}

static void search_toy(Aim *aims, Toy *truth, Toy *model, size_t observations, double *best)
{
    Problem problem = {fine, WIDTH, aims, 2};
    Random random = random_stream(5, 0);
    Oracle oracles[] = {{play_toy, truth}, {play_toy, model}};
    double expected[2];
    BayesOptimizer *optimizer = bayes_new(&problem, model ? oracles + 1 : NULL, NULL, &random, &error);
    REQUIRE(optimizer && bayes_run(optimizer, truth ? oracles : NULL, (Effort){observations}, best, expected, &error));
    CHECK(!truth || truth->spent == observations);
    bayes_free(optimizer);
}

static void the_search_finds_a_known_root_with_noise_a_wrong_model_or_a_right_one(void)
{
    const struct {
        Toy *truth, *model;
        size_t observations;
        double tolerance;
    } cases[] = {
        {&(Toy){0.1}, NULL, 200, 0.025}, {&(Toy){0.05}, &(Toy){0, 0.2}, 60, 0.025}, {NULL, &(Toy){0}, 0, 1e-4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double best[WIDTH];
        search_toy((Aim[]){{0.48, 0.48, 1, 1}, {0.85, 0.85, 1, 1}}, cases[i].truth, cases[i].model,
                   cases[i].observations, best);
        CHECK_NEAR(best[0], 0.3, cases[i].tolerance);
        CHECK_NEAR(best[1], 0.8, cases[i].tolerance);
    }
}

static void an_extreme_gives_way_to_a_target(void)
{
    double best[WIDTH];
    search_toy((Aim[]){{-INFINITY, INFINITY, 1, 1, EXTREME_PULL}, {0.85, 0.85, 1, 1}}, &(Toy){0.03}, NULL, 150, best);
    CHECK_NEAR(best[0], 0.66, 0.04);
    CHECK_NEAR(best[1], 1, 0.03);
}

static void any_budget_is_spent_exactly(void)
{
    for (size_t observations = 1; observations < 9; observations++)
        search_toy((Aim[]){{0.48, 0.48, 0, 1}, {0.85, 0.85, 0, 1}}, &(Toy){0.1}, NULL, observations,
                   (double[WIDTH]){0});
}

static void a_point_is_dominated_by_one_no_worse_or_by_its_earlier_twin(void)
{
    Problem problem = {fine, 1, (Aim[]){{0, 0, 1, 1}, {-INFINITY, INFINITY, 1, 1, EXTREME_PULL}}, 2};
    const double outcomes[] = {1, 5, -2, 5, 3, 9, 3, 9}, points[4] = {0};
    for (size_t i = 0; i < 4; i++)
        CHECK(pareto_is_dominated(&problem, points, outcomes, 4, i) == i % 2);
}

int main(void)
{
    RUN(the_inverse_is_gsls);
    RUN(the_wheel_favours_the_nearer_by_the_inverse_of_distance);
    RUN(a_fifth_of_the_couples_cross_over_at_one_point);
    RUN(a_tenth_of_the_genes_mutate_normally_or_to_another_label);
    RUN(a_step_is_the_shortest_that_cancels_the_miss);
    RUN(a_cost_of_change_moves_only_the_strongest_parameter);
    RUN(other_parameters_make_up_for_a_constraint_or_a_coarse_step);
    RUN(the_search_finds_a_known_root_with_noise_a_wrong_model_or_a_right_one);
    RUN(an_extreme_gives_way_to_a_target);
    RUN(any_budget_is_spent_exactly);
    RUN(a_point_is_dominated_by_one_no_worse_or_by_its_earlier_twin);
    return check_status();
}
