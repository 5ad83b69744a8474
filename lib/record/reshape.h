/* The edits of reccat, in their order: rename, join, add, test, pick. */
#ifndef RECORD_RESHAPE_H
#define RECORD_RESHAPE_H

#include "record/condition.h"
#include "record/lookup.h"

typedef struct {
    TextList renames, keys, adds, conditions, columns, drops;
    const char *join;
} Reshaping;

typedef struct {
    const Reshaping *edit;
    const Header *in;
    Header wide; /* every column under its new name, before any is left out */
    Header out;
    Column *wide_sources, *join_targets, *add_targets;
    Picked keys, kept;
    Lookup lookup;
    Condition *conditions;
    Record widened, result;
    size_t unmatched; /* records whose key the joined table lacks */
} Reshape;

/* Needs reshape_free either way. */
bool reshape_plan(Reshape *reshape, const Reshaping *edit, const Header *in, const Notes *notes, Error *error);
/* *result is NULL for a record that fails a condition, and otherwise valid until the next call. */
bool reshape_apply(Reshape *reshape, const Record *record, const Record **result, Error *error);
void reshape_free(Reshape *reshape);

#endif
