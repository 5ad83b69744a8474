/* What an engine answered to a batch: its rows, checked and added up by record. */
#ifndef SEARCH_EVAL_REPLIES_H
#define SEARCH_EVAL_REPLIES_H

#include "record/reader.h"
#include "search/eval/engine.h"

/* What every way of reaching an engine is given. */
typedef struct {
    EngineOptions options;
    Outcomes outcomes; /* `required` is not NULL */
    bool predicts;     /* it is a surrogate, which answers in pred_NAME */
    const Notes *warnings;
    Notes doubts; /* for the reader of its output, which would have the same to say of every batch */
} EngineLink;

typedef struct {
    const EngineLink *link;
    Batch *batch;
    size_t width;                /* the number of outcomes */
    Column candidate, id, valid; /* in the engine's table; each may be NO_COLUMN */
    Column *columns;             /* [width] */
    double *values;              /* [width], of the last row */
    size_t *rows;                /* [batch->count] */
    double *sums;                /* [batch->count][width]; NaN where a row had no value */
    bool *invalid;               /* [batch->count] */
} Replies;

/* replies_free is due either way. */
bool replies_start(Replies *replies, const EngineLink *link, Batch *batch, Error *error);
void replies_free(Replies *replies);
/* Forgets the rows that were added. */
void replies_clear(Replies *replies);

/* Finds the outcomes' columns, before any row of that table is added. */
bool replies_find_columns(Replies *replies, const Header *header, bool need_candidate, Error *error);
/* The row's place in the batch, by its `candidate`; at least batch->count if it has none there. */
bool replies_index(const Replies *replies, const Record *row, size_t *index, Error *error);
/* A row that is refused leaves nothing behind. */
bool replies_add(Replies *replies, size_t index, const Record *row, Error *error);
/* Gives the batch the mean of the record's rows, which makes that record done. */
void replies_accept(const Replies *replies, size_t index);

#endif
