/* Cross-validation, sequential feature selection, and nested evaluation of the selection itself. */
#ifndef RANK_EVALUATE_H
#define RANK_EVALUATE_H

#include "base/pool.h"
#include "base/progress.h"
#include "rank/folds.h"
#include "rank/learner.h"

#define SELECTIONS "none|backward|forward"
typedef enum { SELECT_NONE, SELECT_BACKWARD, SELECT_FORWARD } Selection;

/* Everything is borrowed. */
typedef struct {
    const Study *study;
    const Learner *learner;
    Scaling scaling;
    FoldPlan folds;
    Selection selection;
    const bool *kept; /* [feature]: forced into every subset */
    size_t stop_at;   /* selection ends at this many features; 0 goes all the way */
    Pool *pool;
    Progress *progress;      /* counts fits */
    size_t fits, unfinished; /* so far; unfinished ones stopped at the learner's limit */
} Evaluation;

typedef struct {
    double accuracy, se; /* the mean over the folds, and its standard error */
    double ties;         /* the share of pairs that the model tied, which count as wrong */
    size_t pairs;
} Score;

/* Shares of some pairs. */
typedef struct {
    double right, tied;
} Marks;

/* A pair is right if its preferred object leads by more than `tie`. */
Marks mark_ratings(const double *ratings, const Pairs *testing, double tie);

#define NO_FEATURE UINT32_MAX

typedef struct {
    size_t number; /* features dropped or added so far */
    Subset subset;
    uint32_t changed; /* the feature that this step dropped or added, or NO_FEATURE */
    Score score;
} Step;

/* Owns its steps and their subsets, and needs selection_path_free whether or not it was filled. */
typedef struct {
    Step *steps;
    size_t count;
    size_t best; /* of equally accurate steps, the one with the fewest features */
} Path;

/* Without selection the path is one step, with every feature. */
bool evaluate_path(Evaluation *evaluation, const Pairs *pairs, Path *path, Error *error);
/* Selects within each fold's training pairs, and tests the best step on the fold. The subset holds
 * the features that most folds chose; free its array. */
bool evaluate_nested(Evaluation *evaluation, const Pairs *pairs, Step *nested, Error *error);
/* How many fits evaluate_path makes. */
size_t evaluation_fits(const Evaluation *evaluation);
void selection_path_free(Path *path);

#endif
