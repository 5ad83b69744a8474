/* What the user asks of a search. The three tools share these options, and each lists the rest that
 * it takes. */
#ifndef DESIGN_REQUEST_H
#define DESIGN_REQUEST_H

#include "game/rules.h"

typedef enum { SEARCH_VERIFIED, SEARCH_PAPER } SearchKind;

enum { BUDGET_MAX = 100000000 };

typedef struct {
    /* The goal. */
    TextList targets, maximize, minimize;
    double tolerance;
    bool pareto;
    long points;
    /* The space. */
    const char *space, *changes, *roster, *report;
    TextList vary, lock;
    bool stay_close, pool;
    long max_tiles;
    /* The evaluators. */
    const char *model, *surrogate, *eval, *journal;
    bool no_verify;
    long budget, verify, rounds, batch, retries; /* the first three are 0 unless given */
    double timeout;                              /* seconds, or NaN */
    /* The paper's search. */
    int search;
    long population, generations, repeat;
    double crossover, mutation, sigma;
    RuleOptions rules;
} Request;

extern const Option goal_options[], evaluator_options[];

/* Refuses options that contradict each other. */
bool request_check(const Request *request, Error *error);

#endif
