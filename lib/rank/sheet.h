/* A file of a study, held whole, since its form is told from its content and its header may be absent. */
#ifndef RANK_SHEET_H
#define RANK_SHEET_H

#include "record/table.h"

enum { SOURCE_MAX_BYTES = 1 << 30 };
#define EVERY_COLUMN (NO_COLUMN - 1)

/* {0} is a file that was not given. */
typedef struct {
    const char *name; /* borrowed */
    Buffer bytes;     /* owned */
} Source;

/* NULL and "-" are standard input. */
bool source_load(Source *source, const char *path, Error *error);
Input *source_input(const Source *source, Error *error);

/* It owns its rows, borrows its source, must not move, and needs sheet_free whether or not it was read. */
typedef struct {
    Table table;
    Header made; /* the header, where the file has none */
    const char *name;
    bool headless;
} Sheet;

/* Records, as every tool reads them. */
bool sheet_read(Sheet *sheet, const Source *source, const Notes *notes, Error *error);
/* Every row as data, with no header. Rows may differ in length; empty cells at their ends are dropped. */
bool sheet_read_rows(Sheet *sheet, const Source *source, const Notes *notes, Error *error);
/* Records, unless the first row is numbers after perhaps an id; the columns are then f1, f2... */
bool sheet_read_either(Sheet *sheet, const Source *source, const Notes *notes, Error *error);
/* Renames the columns of a headless sheet: `first` and `last` where not NULL, and f1, f2... between. */
bool sheet_name_columns(Sheet *sheet, const char *first, const char *last, Error *error);
/* Appends an empty row, or returns NULL. */
Record *sheet_add_row(Sheet *sheet, Error *error);
/* Removes the padding around the cells of a column, or of EVERY_COLUMN. */
bool sheet_trim(Sheet *sheet, Column column, Error *error);
void sheet_free(Sheet *sheet);

bool is_number(const char *text);

#endif
