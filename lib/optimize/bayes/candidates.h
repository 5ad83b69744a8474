/* The candidates for the next batch, and the choice among them. Each candidate starts at or
 * near a good point, or anywhere, and then steps along the expected slopes to cancel its miss. */
#ifndef OPTIMIZE_BAYES_CANDIDATES_H
#define OPTIMIZE_BAYES_CANDIDATES_H

#include "optimize/bayes/posterior.h"

typedef struct {
    Posterior *posterior;
    double *points;  /* [CANDIDATE_COUNT][dimension_count]; the first INCUMBENT_COUNT are the best points observed */
    double *priors;  /* [CANDIDATE_COUNT][aim_count]: the model's outcomes, or 0 */
    double *means;   /* [aim_count][CANDIDATE_COUNT], with the priors */
    double *factors; /* [aim_count][CANDIDATE_COUNT][CANDIDATE_COUNT]: the Cholesky factors of the covariances */
    double losses[CANDIDATE_COUNT]; /* expected */
    double miss_share;              /* the share of the best candidate's expected distance that is miss, not doubt */
    size_t best_mean;               /* the candidate of least loss if the posterior's means are right */
    double *prior_slopes, *draws, *outcomes, *slopes, *start, *scratch;
    bool *frozen;
    bool held[DIMENSIONS_MAX];      /* by parameter: new candidates take it from the best point */
    bool excluded[CANDIDATE_COUNT]; /* not to be chosen while another is left */
    /* Each candidate belongs to the basin whose leader is nearest. Only a search for an extreme has more than one. */
    size_t leaders[BASINS_MAX], basin_count, basins[CANDIDATE_COUNT];
    size_t flank_count; /* the last candidates lie on the flanks of each basin's peak in turn */
} Candidates;

/* candidates_close is due even after a failure. */
bool candidates_open(Candidates *candidates, Posterior *posterior, Error *error);
void candidates_close(Candidates *candidates);

/* After posterior_update. It asks the model, if any, for two batches. `progress` runs from 0 to 1 over a search:
 * doubt counts for more towards the end, and at 1, which is for the answer, for most. */
bool candidates_fill(Candidates *candidates, double progress, size_t most_basins, Random *random, Error *error);
/* Whether the basin's summit is expected to be nearly as high as the best one's. */
bool candidates_basin_contends(const Candidates *candidates, size_t basin);
/* Marks the candidates at this point as excluded. */
void candidates_exclude(Candidates *candidates, const double *point);
/* The basin's candidate of least loss: its expected loss at a `exploration` of 0, and at 1 its loss in one sample
 * drawn from the posterior (Thompson sampling). Beyond 1, doubt itself attracts. */
size_t candidates_choose(Candidates *candidates, size_t basin, double exploration, Random *random);

#endif
