/* Every tuned constant of the Bayesian optimiser and of the race, with what it trades off. proxyplay-search(7) has the
 * equations that they stand in. Lengths are shares of a parameter's range, and outcomes are in units of distance. */
#ifndef OPTIMIZE_CONSTANTS_H
#define OPTIMIZE_CONSTANTS_H

/* ---- The loss ---- */

/* Another label counts as much change as moving an ordered parameter this far. */
static const double LABEL_CHANGE = 0.5;
/* The loss for each unit beyond a linear constraint: more than any gain in distance. */
static const double CONSTRAINT_PENALTY = 100;
/* The share of the distance that is forgiven within Problem.slack. At 1 nothing would draw a point to the target. */
static const double SLACK_RELIEF = 0.75;
/* A doubtful extreme counts for this many standard deviations less. More favours what has been seen. */
static const double CAUTION = 0.5;

/* ---- The initial design ---- */

enum {
    /* Its points: two for each parameter, these, and one for each INITIAL_GROWTH observations of the budget. An
     * extreme needs more, since a slope leads to a target but may lead to the wrong peak. */
    INITIAL_TARGET = 10,
    INITIAL_EXTREME = 28,
    INITIAL_GROWTH = 200,
    /* Its points are repeated until they take about one such part of the budget. */
    INITIAL_PARTS = 16,
    INITIAL_PARTS_MODEL = 12,
    /* With a model it is the ends of so many descents, of so many steps. */
    MODEL_STARTS = 12,
    START_ITERATIONS = 10,
};
/* A parameter whose range spans a larger factor is covered evenly in its logarithm, or its low end would go unseen. */
static const double LOG_SAMPLING = 40;
/* Where change has a cost, its points lie this near the origin, and keep a label with this chance. */
static const double NEAR_ORIGIN = 1.0 / 3, KEEP_LABEL = 0.7;

/* ---- The test of the design given ---- */

enum { BASELINE_LEAST = 4 }; /* observations before the first look */
/* It may take this share of the budget. More finds smaller faults, and leaves less to mend them with. */
static const double BASELINE_SHARE = 0.6;
/* The normal deviate that shows a miss. Over the five looks of a usual run, a fair design passes it 3% of the time. */
static const double BASELINE_EVIDENCE = 2.3;
/* A design that is still undecided is kept if it is within so many standard errors of the tolerance. */
static const double BASELINE_BENEFIT = 1.5;

/* ---- The rounds ---- */

enum {
    /* A run has ROUNDS_PER_LOG ln(observations) - ROUNDS_OFFSET rounds. More learn sooner, but each costs a fit and a
     * wait for the engine. */
    ROUNDS_PER_LOG = 4,
    ROUNDS_OFFSET = 4,
    ROUNDS_MAX = 30,
    PLAY_OFF_ROUNDS = 5,  /* a run with so many ends in a play-off */
    BATCH_POINTS = 16,    /* a large batch repeats this many points, which keeps the processes small */
    BATCH_GROWTH_MAX = 5, /* the last batch is at most this much larger than the first, as a multiple of it */
};
/* The weight of the posterior sample in a choice; 1 is Thompson sampling. For an extreme it falls by 1 over the run.
 * For a target it halves, and up to EXPLORATION_MISSED is added while the target is surely missed. */
static const double EXPLORATION_EXTREME = 3, EXPLORATION_TARGET = 0.9, EXPLORATION_MISSED = 1.5;
static const double EXPLORATION_PLAY_OFF = 0.4;

/* ---- The posterior ---- */

enum {
    POSTERIOR_POINTS = 224, /* the processes see those nearest the best; their cost grows with the cube */
    FIRST_FIT_STEPS = 16,   /* of the hyperparameters; a later fit starts from the last */
    LATER_FIT_STEPS = 4,
    NOISELESS_REPEATS = 16, /* so many repeats without a difference show a game without noise */
};
/* While new points come, the hyperparameters stand until there are this many times as many. More saves time. */
static const double REFIT_GROWTH = 1.2;
/* A point's own mean contradicts the posterior beyond so many standard errors. */
static const double SURPRISING = 2;

/* ---- The Gaussian process ---- */

/* The priors of the linear, smooth, rough and noise variances: their medians as shares of the outcome's variance, and
 * the deviations of their logarithms. */
static const double PRIOR_SHARES[] = {0.7, 0.7, 0.0006, 0.05}, PRIOR_WIDTHS[] = {2, 1.5, 2, 3};
/* A typical parameter's relevance (one over its squared length scale) is RELEVANCE over the number of parameters. The
 * others are the deviations of its logarithm, and of each parameter's about it; more scatter drops idle ones sooner. */
static const double RELEVANCE = 5, RELEVANCE_WIDTH = 1, RELEVANCE_SCATTER = 1.5;
/* The same for an extreme. A peak is curved, and a parameter that is idle on one peak may matter on the next. */
static const double RELEVANCE_EXTREME = 15, SCATTER_EXTREME = 0.7;
/* How many times as quickly the rough part changes as the smooth one. */
static const double ROUGH_DECAY = 6;
/* An outcome is far from the best point's beyond FAR_FROM standard errors. For each unit more, there is more noise
 * in one observation, and misfit in all: a stalemate elsewhere must not bend the fit where it matters. */
static const double FAR_FROM = 3, FAR_NOISE = 0.2, FAR_MISFIT = 0.15;
/* A point's own spread of observations counts as much as the common one at this many. */
static const double COMMON_NOISE_WEIGHT = 12;
/* The outcome is taken to vary by at least this, so that a flat start does not look like certainty. */
static const double LEAST_SPREAD = 0.1;
/* Rprop's first step in a logarithm, and its factors where the gradient keeps its sign and where it turns. */
static const double RPROP_START = 0.3, RPROP_GROW = 1.3, RPROP_SHRINK = 0.5;

/* For a win rate, the prior variance of the mean log odds, and the other variances as shares of that. Log odds are
 * nearer to linear than most outcomes, and wins and losses say too little to show much else. */
static const double RATE_SPREAD = 4, RATE_SHARES[] = {1.5, 0.05, 0.001, 0.05};
/* The longest Newton step in the log odds, and the nearest to 0 and 1 that a step aims. */
static const double RATE_STEP_MAX = 8, RATE_EDGE = 0.01;

/* An amount is fitted as if its expected value were within so many standard errors of what was seen. */
static const double AMOUNT_REACH = 4;

/* ---- The candidates ---- */

enum {
    CANDIDATE_COUNT = 96, /* a joint sample costs the cube of this */
    INCUMBENT_COUNT = 4,  /* the best points observed, unchanged */
    CORRECTED_COUNT = 20, /* steered from the best point, */
    RUNNER_UP_COUNT = 16, /* from one of the next RUNNERS_UP, */
    FRESH_COUNT = 8,      /* or from anywhere; the rest start from the best point, perturbed */
    RUNNERS_UP = 8,
    STEER_STEPS = 3,
};
/* A perturbation's deviation is log-uniform between these, and at least PERTURB_STEP of a parameter's step. */
static const double PERTURB_LEAST = 0.03, PERTURB_MOST = 0.5, PERTURB_STEP = 0.7;
/* The first step's length is log-uniform from REACH_LEAST (REACH_FRESH for a fresh start) to REACH_MOST. Where change
 * has a cost it runs to REACH_SPARSE, as a long step moves few parameters. Each next step is REACH_DECAY as long. */
static const double REACH_LEAST = 0.005, REACH_FRESH = 0.2, REACH_MOST = 0.6, REACH_SPARSE = 20, REACH_DECAY = 0.6;
/* The search is stuck where more than this share of the best candidate's expected distance is miss, not doubt. */
static const double STUCK_SHARE = 0.9;
/* With the chance ALL_FREE a candidate may move every parameter. Otherwise a share of them is frozen, which is uniform
 * up to FROZEN_MOST. */
static const double ALL_FREE = 0.2, FROZEN_MOST = 0.85;
/* From HOLD_FROM of a run, HOLD_SHARE of the parameters are held, unless more than HOLD_RELEASE of the expected
 * distance is miss. Holding more escapes more jumps, and leaves fewer ways to the target. */
static const double HOLD_FROM = 0.4, HOLD_SHARE = 0.65, HOLD_RELEASE = 0.6;
/* The weight of a candidate's variance at the start and at the end of a run. Less makes bolder corrections. */
static const double DOUBT_FIRST = 0.35, DOUBT_LAST = 0.8;
/* For the answer, the variance of a point with no observation nearby is raised by INFLATION times the root of the
 * number of aims. INFLATION_OBSERVED observations halve that. One that is NEARBY away, over all parameters, counts 1/e.
 */
static const double INFLATION = 2, INFLATION_OBSERVED = 4, NEARBY = 0.07;

/* ---- The search for an extreme ---- */

enum {
    BASINS_MAX = 3,          /* peaks climbed at once; more find the highest more often, and climb each less well */
    BASIN_OBSERVATIONS = 12, /* a run climbs one peak for so many observations for each parameter */
    COMPASS_SWEEPS = 12,
    FLANK_COUNT = 24, /* of the candidates */
    FLANK_SWEEPS = 4,
};
/* Peaks differ by this much in the average parameter. They are dropped one by one, and after BASINS_UNTIL of the run
 * only the best is left. Until then the rounds explore by EXPLORATION_BASIN, as the peaks are exploration enough. */
static const double BASINS_APART = 0.26, BASINS_UNTIL = 0.7, EXPLORATION_BASIN = 2.5;
/* Flanks are observed from FLANK_FROM of the run, on the peaks within BASIN_CONTENDS deviations of the noise of the
 * highest. A lower peak is still being climbed. */
static const double FLANK_FROM = 0.3, BASIN_CONTENDS = 3;
/* The compass search's first step, and its factor after each sweep. */
static const double COMPASS_STEP = 0.1, COMPASS_DECAY = 0.75;
/* FLANK_SHARE of each batch lies FLANK_DEPTH deviations of the noise below the top. Deeper shows the slopes more
 * clearly, but leans more on the peak being smooth. FLANK_STEP is the deviation of a step of the walk there. */
static const double FLANK_SHARE = 0.7, FLANK_DEPTH = 3, FLANK_STEP = 0.12;

/* ---- The Gauss-Newton step ---- */

enum {
    DUAL_SWEEPS = 50,
    COARSE_STEPS = 50, /* a parameter with no more is rounded first, and the others make up for that */
    CUTS_MAX = 3,      /* times that a step is taken again with a broken constraint made linear */
};
/* Nearer than this, the distance is treated as its square, which has no kink at the target. */
static const double SMOOTH_WITHIN = 0.004;
/* Room for rounding to the parameters' steps, inside a linear constraint and inside one that was made linear. */
static const double CONSTRAINT_MARGIN = 0.01, CUT_MARGIN = 0.001;
/* Where change has a cost, a smaller one than this only clutters the list of changes. */
static const double LEAST_CHANGE = 0.015;

/* ---- Constraints and invalid designs ---- */

enum {
    REPAIR_STEPS = 12,
    REJECTION_DRAWS = 400, /* enough where a hundredth of the space is legal */
    REPAIR_DRAWS = 400,    /* then so many random points are repaired, before the search gives up */
    ROOM_DRAWS = 32,       /* legal points that must be found in a row before a search for another distinct answer */
};
/* The finite difference of a violation, and how far past the edge a repair aims, for curvature and rounding. */
static const double VIOLATION_STEP = 0.002, REPAIR_OVERSHOOT = 1.1;
/* Each candidate must reach a validity score that is uniform between these. The low ones find the edge of the valid
 * part, at the price of wasted observations. */
static const double VALID_LEAST = 0.45, VALID_MOST = 0.95;

/* ---- Effects ---- */

/* An effect is measured across this share of a parameter's range. A narrower one is more local, and less sure. */
static const double EFFECT_WINDOW = 0.2;

/* ---- The search of a model ---- */

enum {
    SCREENED_POINTS = 1024, /* random points, of which the best start the descents */
    TRUSTED_STARTS = 32,    /* descents, and their steps, where nothing will check the answer */
    TRUSTED_ITERATIONS = 30,
};
/* A finite difference is wide enough to see past a model's rounding and its small wrinkles. */
static const double DIFFERENCE_STEP = 0.02;
/* A descent's first step, its factors after a success and after a failure, and its bounds. */
static const double DESCENT_REACH = 0.15, DESCENT_GROW = 1.7, DESCENT_SHRINK = 0.4;
static const double DESCENT_LEAST = 0.003, DESCENT_MOST = 30;
/* From the origin, the first step is log-uniform from this to REACH_SPARSE. */
static const double SPARSE_DESCENT_LEAST = 0.05;

/* ---- The Pareto front ---- */

enum { PARETO_END_ROUNDS = 6, PARETO_INNER_ROUNDS = 3 };
/* The weight of an objective that is not favoured, so that it still breaks ties. */
static const double PARETO_SLIGHT = 0.03;

/* ---- The race ---- */

enum {
    RACE_FIELD = 32,        /* entrants; more find rarer edits, with fewer observations of each */
    RACE_SCREENED = 256,    /* edits that a model looks at for each race */
    RACE_MODEL_ROUNDS = 40, /* races where the model is trusted */
    RACE_EDITS_MAX = 16,    /* in one entrant */
    RACE_FIRST_LOOK = 32,   /* observations of a new incumbent, or RACE_LOOK_PARTS of what is left if that is less */
    RACE_LOOK_PARTS = 12,
    RACE_REPEATS_MAX = 8, /* of an entrant in the first heat */
};
/* The prior deviation of one edit's effect. Less shrinks a lucky entrant harder, and a good one too. */
static const double EDIT_EFFECT = 0.05;
/* The first heat is sized to see an effect as large as the miss, kept between these. */
static const double HEAT_EFFECT_LEAST = 0.04, HEAT_EFFECT_MOST = 0.07;
/* Entrants get twice the edits after a race that gained less than this share of the loss. */
static const double SMALL_GAIN = 0.15;

#endif
