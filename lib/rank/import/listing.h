/* A file of a study, held whole, since its form is told from its content and its header may be absent. */
#ifndef RANK_IMPORT_LISTING_H
#define RANK_IMPORT_LISTING_H

#include "base/number.h"
#include "record/table.h"

#define EVERY_COLUMN (NO_COLUMN - 1)

/* {0} is a file that was not given. */
typedef struct {
    const char *name; /* borrowed */
    Buffer bytes;     /* owned */
} Source;

/* The most bytes of one file. */
size_t source_limit(void);
/* NULL and "-" are standard input. */
bool source_load(Source *source, const char *path, Error *error);
Input *source_input(const Source *source, Error *error);

/* Whether the first column has cells but no heading. */
bool has_row_names(const Source *source);

/* It owns its rows, borrows its source, must not move, and needs listing_free whether or not it was read. */
typedef struct {
    Table table;
    Header made; /* the header, where the file has none */
    const char *name;
    bool headless;
    bool has_row_names; /* in its first column, which the file gave no heading */
} Listing;

/* Records, as every tool reads them. */
bool listing_read(Listing *listing, const Source *source, const Notes *notes, Error *error);
/* Every row as data, with no header. Rows may differ in length; empty cells at their ends are dropped. */
bool listing_read_rows(Listing *listing, const Source *source, const Notes *notes, Error *error);
/* Records, unless the first row is numbers after perhaps an id; the columns are then f1, f2... */
bool listing_read_either(Listing *listing, const Source *source, const Notes *notes, Error *error);
/* As listing_read_either, but the row names that R and pandas write are kept, as the column row_name. */
bool listing_read_objects(Listing *listing, const Source *source, const Notes *notes, Error *error);
/* Records whose headings may be empty or repeated. Those become "column 7" and "Heading (7)", by their position. */
bool listing_read_loosely(Listing *listing, const Source *source, const Notes *notes, Error *error);
/* The first rows as data, to tell a file's form by. False where they cannot be read. */
bool listing_peek(Listing *listing, const Source *source, size_t rows);
/* Appends an empty column, with as many `prefix`es as make its name new. */
bool listing_add_column(Listing *listing, const char *prefix, const char *name, Column *column, Error *error);
/* The column that `names` lists, or for several a new one of their cells, joined by slashes. */
bool listing_join_columns(Listing *listing, const TextList *names, const char *hint, Column *column, Error *error);
/* Renames the columns of a headless listing: `first` and `last` where not NULL, and f1, f2... between. */
bool listing_name_columns(Listing *listing, const char *first, const char *last, Error *error);
/* Appends an empty row, or returns NULL. */
Record *listing_add_row(Listing *listing, Error *error);
/* Removes the padding around the cells of a column, or of EVERY_COLUMN. */
bool listing_trim(Listing *listing, Column column, Error *error);
/* Warns of cells of a column that look alike and yet differ. The column may be NO_COLUMN. */
bool listing_warn_of_spellings(const Listing *listing, Column column, const Notes *warnings, Error *error);
void listing_free(Listing *listing);

/* Appends a column. Its name gets the prefix `always`, or where it is taken, as often as makes it new. */
bool header_add_new(Header *header, const char *prefix, bool always, const char *name, Column *place, Error *error);
/* Returns `plain` for a whole number in a decimal's form, and otherwise the name, so that 007 is not 7. */
const char *plain_name(const char *name, char plain[NUMBER_SIZE]);

bool cell_is_number(const char *text);
/* Also true of 1,200 and 45%, which are refused as values but must not pass for words. */
bool cell_shows_number(const char *text);

#endif
