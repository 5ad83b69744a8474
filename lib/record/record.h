/* One row of a table: a string for each column of a header, which it borrows and which must not
 * change meanwhile. {0} is ready for record_reset. A record keeps its memory for reuse until
 * record_free. */
#ifndef RECORD_RECORD_H
#define RECORD_RECORD_H

#include "base/buffer.h"
#include "base/random.h"
#include "record/header.h"

typedef struct {
    uint32_t start, length;
} Cell;

typedef struct {
    const Header *header;
    const char *source; /* file name for messages; borrowed */
    size_t line;
    Cell *cells;
    size_t count, capacity;
    Buffer text; /* text.failed tells of any failure to store a cell; writers check it */
} Record;

/* Makes every cell empty. */
void record_reset(Record *record, const Header *header);
/* Resets `to` for `header`, then takes the place of `from` and its cells under the same names. */
void record_copy(Record *to, const Header *header, const Record *from);
/* The same with the names looked up beforehand: sources[column] is a column of `from`, or NO_COLUMN. */
void record_copy_mapped(Record *to, const Header *header, const Record *from, const Column *sources);
/* For readers: sets the number of cells, of which new ones are empty. */
bool record_resize(Record *record, size_t count);
void record_free(Record *record);

/* "" for an empty cell and for NO_COLUMN. Valid until the record changes. */
static inline const char *record_text(const Record *record, Column column)
{
    return column < record->count && record->cells[column].length ? record->text.data + record->cells[column].start
                                                                  : "";
}

static inline size_t record_length(const Record *record, Column column)
{
    return column < record->count ? record->cells[column].length : 0;
}

static inline bool record_has(const Record *record, Column column)
{
    return record_length(record, column) > 0;
}

/* These fail, naming file, line, column and cause, on an empty cell or one that is not as asked. */
bool record_real(const Record *record, Column column, double *value, Error *error);
bool record_real_in(const Record *record, Column column, double low, double high, double *value, Error *error);
bool record_integer(const Record *record, Column column, long low, long high, long *value, Error *error);
/* 1 or 0, true or false, yes or no. */
bool record_flag(const Record *record, Column column, bool *value, Error *error);
/* `choices` is like "short|medium|long". */
bool record_choice(const Record *record, Column column, const char *choices, int *choice, Error *error);

/* Fails with "file:line: " before the message. */
#define fail_at(record, error, ...) (error_set(error, STATUS_DATA, __VA_ARGS__), record_blame(record, error))
/* Puts "file:line: " before the message that a callee left. Always false. */
static inline bool record_blame(const Record *record, Error *error)
{
    return record->source ? fail_within(error, "%s:%zu: ", record->source, record->line) : false;
}

/* Setting NO_COLUMN does nothing, and a value that is not finite empties the cell. Text must not
 * point into the same record. For the three forms of a real, see base/number.h. */
void record_set(Record *record, Column column, const char *text);
void record_set_bytes(Record *record, Column column, const char *text, size_t length);
void record_set_integer(Record *record, Column column, long value);
void record_set_real(Record *record, Column column, double value);
void record_set_digits(Record *record, Column column, double value, int digits);
void record_set_places(Record *record, Column column, double value, int places);
/* Gives the cell `length` bytes for the caller to fill, or returns NULL. */
char *record_reserve(Record *record, Column column, size_t length);

/* The record's own random stream: a hash of the seed, the tool's name, its level and whichever of
 * id, pair, swap, player and rep it has. Classes and rules play no part, so variants share luck. */
Random record_random(const Record *record, uint64_t seed, const char *tool);

#endif
