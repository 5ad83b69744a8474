/* A whole table in memory, for the small inputs: rosters, rules, spaces, objects. */
#ifndef RECORD_TABLE_H
#define RECORD_TABLE_H

#include "record/reader.h"

typedef struct {
    const Header *header;
    Record *rows;
    size_t count, capacity;
    size_t bytes, room; /* taken by all rows but the last, and allowed */
    Reader *reader;     /* kept for the header and the file names */
} Table;

/* Takes over the reader, even when it fails; a NULL reader is passed on as a failure. The table
 * needs table_free either way. */
bool table_from_reader(Table *table, Reader *reader, Error *error);
bool table_read(Table *table, const char *path, const Notes *notes, Error *error);
/* Appends an empty row, or returns NULL where the table has outgrown its share of memory. */
Record *table_add_row(Table *table, Error *error);
void table_free(Table *table);

#endif
