/* The column names of a table. {0} has no columns. Names are found in any letter case. */
#ifndef RECORD_HEADER_H
#define RECORD_HEADER_H

#include "base/names.h"

typedef size_t Column;
#define NO_COLUMN SIZE_MAX

enum { COLUMNS_MAX = 65536, COLUMN_NAME_MAX = 4096 };

typedef struct {
    Names names;
    Names folded;       /* the same, in lower case */
    const char *source; /* the file that it came from, for messages; borrowed; may be NULL */
    size_t line;
} Header;

static inline size_t header_count(const Header *header)
{
    return header->names.list.count;
}

static inline const char *header_name(const Header *header, Column column)
{
    return header->names.list.items[column];
}

/* Or NO_COLUMN. */
Column header_find(const Header *header, const char *name);
/* Fails with the place, the name and `hint` (such as "classgen adds it", or NULL). */
bool header_need(const Header *header, const char *name, const char *hint, Column *column, Error *error);
/* Finds the column, or appends it. `column` may be NULL. */
bool header_add(Header *header, const char *name, Column *column, Error *error);
/* The same for a name in two parts, such as "pred_" and a target. */
bool header_add_joined(Header *header, const char *prefix, const char *name, Column *column, Error *error);
/* Removes the columns that fit a pattern such as "pred_*". The rest are renumbered, so drop first. */
bool header_drop(Header *header, const char *pattern, Error *error);
/* Adds every column of `from`; an empty `to` also takes its place in a file. */
bool header_unite(Header *to, const Header *from, Error *error);
bool header_equal(const Header *a, const Header *b);
void header_free(Header *header);

#endif
