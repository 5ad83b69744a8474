#include "optimize/bayes/basins.h"

#include "num/exp.h"

size_t basins_find(const Posterior *posterior, size_t *leaders, size_t most)
{
    const Problem *problem = posterior->problem;
    double apart = BASINS_APART * (double)problem->dimension_count;
    size_t count = 0;
    for (size_t place = 0; place < posterior->ranked_count && count < most; place++) {
        const double *point = posterior_ranked_point(posterior, place);
        size_t known = 0;
        while (known < count &&
               problem_apart(problem, posterior_ranked_point(posterior, leaders[known]), point) > apart)
            known++;
        if (known == count)
            leaders[count++] = place;
    }
    return count;
}

static double mean_loss(Posterior *posterior, const double *point)
{
    const Problem *problem = posterior->problem;
    for (size_t k = 0; k < problem->aim_count; k++)
        posterior->row[k] = posterior->processes[k] ? gp_mean(posterior->processes[k], point, NULL) : 0;
    return problem_loss(problem, point, posterior->row, NULL);
}

/* Gives parameter d a value if that raises the loss by less than `allowance`. Returns the loss where the point ends. */
static double try_value(Posterior *posterior, const Problem *within, double *point, size_t d, double value, double loss,
                        double allowance)
{
    double kept = point[d];
    point[d] = value;
    double moved = mean_loss(posterior, point);
    if (moved - loss < allowance && problem_allows(within, point))
        return moved;
    point[d] = kept;
    return loss;
}

static double at_least_a_step(const Dimension *dimension, double length)
{
    return MAX(length, PERTURB_STEP / (double)dimension->steps);
}

void basins_climb(Posterior *posterior, const Problem *within, double *point)
{
    double loss = mean_loss(posterior, point), length = COMPASS_STEP;
    for (int sweep = 0; sweep < COMPASS_SWEEPS; sweep++, length *= COMPASS_DECAY)
        for (size_t d = 0; d < within->dimension_count; d++) {
            const Dimension *dimension = &within->dimensions[d];
            for (int sign = -1; sign <= 1 && !dimension->unordered; sign += 2) {
                double value = dimension_moved(dimension, point[d], sign * at_least_a_step(dimension, length));
                loss = try_value(posterior, within, point, d, value, loss, 0);
            }
        }
}

double basins_noise(const Posterior *posterior)
{
    const Problem *problem = posterior->problem;
    double noise = 0;
    for (size_t k = 0; k < problem->aim_count; k++)
        if (problem->aims[k].pull != 0)
            noise += fabs(problem->aims[k].pull) / problem->aims[k].scale * sqrt(gp_noise(posterior->processes[k]));
    return noise;
}

/* Metropolis steps on exp(-loss / temperature). On a round peak in n dimensions that ends n temperature / 2 below the
 * top on average, and it spreads farthest along the parameters that matter least. */
void basins_walk(Posterior *posterior, const Problem *within, double *point, Random *random)
{
    size_t width = within->dimension_count;
    double loss = mean_loss(posterior, point), temperature = 2 * FLANK_DEPTH * basins_noise(posterior) / (double)width;
    for (size_t step = 0; step < FLANK_SWEEPS * width; step++) {
        size_t d = step % width;
        const Dimension *dimension = &within->dimensions[d];
        double value =
            dimension->unordered
                ? dimension_other(dimension, point[d], random)
                : dimension_moved(dimension, point[d], at_least_a_step(dimension, FLANK_STEP) * random_normal(random));
        loss =
            try_value(posterior, within, point, d, value, loss, -temperature * portable_log(1 - random_unit(random)));
    }
}
