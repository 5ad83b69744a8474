/* One surrogate for the whole roster, as in Karavolos, Liapis and Yannakakis (FDG 2018), but fitted to the search's own
 * matches. For characters i and j in context group g,
 *
 *     logit P(i beats j) = level(i, j, g) + worth(i, j, g, u_i) - worth(j, i, g, u_j)
 *     worth(i, j, g, u)  = sum over parameters of  slope(i, j, g) (u - c_i) + curve ((u - 1/2)^2 - (c_i - 1/2)^2)
 *
 * where u is a value's position in its range, and c_i that of the character's value in the current plan. A level is a
 * difference of strengths, plus a matchup. A slope is what the parameter is worth to everyone, plus shrunk deviations
 * for the character, the group and the opponent. A team's terms are added up. Matches count less the farther from
 * the plan they were played. Sides need no term, since every pairing is played from both.
 *
 * Another outcome, such as a match's length, is squeezed into 0..1 and fitted alike, with the two sides added. */
#ifndef SEARCH_ROSTER_MODEL_H
#define SEARCH_ROSTER_MODEL_H

#include "base/maths.h"
#include "search/roster/history.h"
#include "search/roster/roughness.h"
#include "stats/logistic.h"

#define ANY_OPPONENT SIZE_MAX

typedef enum {
    TERM_MEAN,           /* [group] */
    TERM_STRENGTH,       /* [character] */
    TERM_GROUP_STRENGTH, /* [character][group] */
    TERM_MATCHUP,        /* [pair] */
    TERM_GROUP_MATCHUP,  /* [pair][group] */
    TERM_SLOPE,          /* [feature]; this and the rest end in a feature */
    TERM_CURVE,          /* [feature] */
    TERM_OWN_SLOPE,      /* [character][feature] */
    TERM_GROUP_SLOPE,    /* [group][feature] */
    TERM_RIVAL_SLOPE,    /* [opponent][feature] */
    TERM_PAIR_SLOPE,     /* [character][opponent][feature] */
    ROSTER_TERMS
} RosterTerm;

/* roster_model_free is due even after a failure. */
typedef struct {
    const RosterProblem *problem;
    size_t outcome;
    bool of_wins, pairwise;
    LogisticModel fit;
    double *centres;  /* [count][width]: the plan's positions at the last fit */
    double low, high; /* what an outcome of 0 and of 1 stand for */
    /* How much the last fit had to go on, in weighted matches. */
    double *evidence;      /* [count][groups] */
    double *pair_evidence; /* [count][count], if pairwise */
    double *spreads;       /* [count][features]: the weighted squares of the positions about their mean */
    double all_spreads[ROSTER_FEATURES_MAX];
    Roughness roughness; /* if pairwise */
    size_t fits;
} RosterModel;

/* `pairwise` lets parameters act differently on each opponent. */
bool roster_model_open(RosterModel *model, const RosterProblem *problem, size_t outcome, bool of_wins, bool pairwise,
                       Error *error);
void roster_model_free(RosterModel *model);
/* Around the plan, which is [count][stride]. */
bool roster_model_fit(RosterModel *model, const MatchHistory *history, const double *plan, Error *error);

static inline size_t roster_pair_index(size_t i, size_t j)
{
    return MAX(i, j) * (MAX(i, j) - 1) / 2 + MIN(i, j);
}

static inline bool roster_model_has_matchups(const RosterModel *model)
{
    return model->fit.terms[TERM_MATCHUP].count > 0;
}

/* A character's share of the log odds at its centre; for an outcome other than wins, with its share of the mean. */
double roster_model_strength(const RosterModel *model, size_t character, size_t group);
double roster_model_slope(const RosterModel *model, size_t character, size_t opponent, size_t group, size_t feature);
double roster_model_curve(const RosterModel *model, size_t feature);
/* Roughly the posterior variance of a character's slope. */
double roster_model_slope_variance(const RosterModel *model, size_t character, size_t feature);
/* What these values add to the character's log odds, over those of its centre. */
double roster_model_worth(const RosterModel *model, size_t character, size_t opponent, size_t group,
                          const double *values);
/* The log odds that i beats j, where they have these values. */
double roster_model_odds(const RosterModel *model, size_t i, size_t j, size_t group, const double *of_i,
                         const double *of_j);
/* From an outcome's own units to log odds. */
double roster_model_link(const RosterModel *model, double value);

#endif
