/* Columns that a user names on the command line. */
#ifndef RECORD_PICK_H
#define RECORD_PICK_H

#include "record/record.h"

/* {0} is empty; release `columns` with free(). */
typedef struct {
    Column *columns;
    size_t count, capacity;
} Picked;

/* Does nothing where the column is there already. */
bool picked_add(Picked *picked, Column column, Error *error);
/* Adds the column of each name, or the columns that fit it where it has a *. Each must match. */
bool pick_columns(Picked *picked, const Header *header, const TextList *names, Error *error);
/* Replaces `key` with a string that is equal for records whose picked cells are equal. */
bool picked_key(const Picked *picked, const Record *record, Buffer *key, Error *error);

#endif
