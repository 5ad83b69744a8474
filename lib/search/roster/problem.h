/* What a roster search is given: the characters, how far each value may move, and the contexts to play in. */
#ifndef SEARCH_ROSTER_PROBLEM_H
#define SEARCH_ROSTER_PROBLEM_H

#include "search/options.h"
#include "space/constraints.h"
#include "space/roster.h"

/* A number is one feature of the model, and a choice has one for each of its values. */
enum { ROSTER_PARAMETERS_MAX = 32, ROSTER_FEATURES_MAX = 64, ROSTER_VALUES_MAX = 128, ROSTER_GROUPS_MAX = 32 };

/* Owns everything; roster_problem_free is due even after a failure. A character's values are one for each parameter,
 * and then those that only constraints name: `stride` in all. */
typedef struct {
    const Game *game; /* NULL for a game of the user's own */
    Roster roster;
    Buffer roster_text; /* of a built-in roster */
    size_t count, team, max_changes;

    Parameters parameters; /* every number has a step */
    Constraints constraints;
    size_t width, stride, feature_count;
    Column columns[ROSTER_PARAMETERS_MAX];  /* in the roster */
    size_t features[ROSTER_PARAMETERS_MAX]; /* each parameter's first */
    double *today;                          /* [count][stride] */
    Parameter *ranges;                      /* [count][width]: shallow copies, narrowed to what that one may do */
    bool *locked;

    Table input;
    Header context_header; /* the input's, less what a new roster makes stale, and with the rules */
    Record *contexts;
    size_t context_count;
    size_t *context_groups; /* by context */
    Names groups;           /* the values of the --each column, or one empty name */
    Column each;            /* in context_header, or NO_COLUMN */
} RosterProblem;

bool roster_problem_load(RosterProblem *problem, const Tool *tool, const SearchOptions *options, Error *error);
void roster_problem_free(RosterProblem *problem);

static inline size_t roster_group_count(const RosterProblem *problem)
{
    return problem->groups.list.count;
}

/* A number's place in its whole range, from 0 to 1 along its scale, and back; a choice stays as it is. */
double roster_position(const Parameter *parameter, double value);
double roster_value_at(const Parameter *parameter, double position);
/* The allowed value nearest to `value`: on a step within the character's range, or today's. */
double roster_round(const RosterProblem *problem, size_t character, size_t parameter, double value);
/* An allowed value near this one, at random. `spread` is a share of the range, or for a choice the chance of another.
 */
double roster_vary(const RosterProblem *problem, size_t character, size_t parameter, double value, double spread,
                   Random *random);

#endif
