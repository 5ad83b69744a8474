/* Records gathered into groups by some columns, for a statistic of others: the work of recstat. */
#ifndef RECORD_GROUPS_H
#define RECORD_GROUPS_H

#include "base/tool.h"
#include "record/pick.h"
#include "record/reader.h"

typedef struct {
    Picked columns; /* those measured */
    bool name_rows; /* a statistic of pairs gives a row for each column after the first, and names it */
    size_t bins;    /* of a histogram */
    bool fixed;     /* its range is given; otherwise it grows to that of the values */
    double low, high;
} Question;

/* One row of one group's result. */
typedef struct {
    const Header *in;
    void *state;
    size_t records; /* in the group */
    size_t row;
    Record *out;
    Column at; /* the first of the columns that the statistic declared */
} Answer;

/* Values are in the order of the question's columns; NaN is an empty cell. */
typedef struct {
    size_t (*state_size)(const Question *question);
    bool (*declare)(const Question *question, const Header *in, Header *out, Error *error);
    bool (*add)(Question *question, void *state, const double *values, Error *error);
    size_t (*rows)(const Question *question);
    void (*answer)(const Question *question, const Answer *answer);
    void (*release)(void *state); /* optional */
} Statistic;

extern const Statistic mean_statistic, correlation_statistic, error_statistic, histogram_statistic;

/* Writes the groups in the order of their first records. */
bool summarise_groups(const Tool *tool, Reader *reader, const Picked *by, const Statistic *statistic,
                      Question *question, Error *error);

#endif
