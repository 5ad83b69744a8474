#include "rank/import/listing.h"

#include <stdio.h>
#include <string.h>

#include "base/lookalike.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/number.h"
#include "record/rows.h"

enum { SOURCE_MAX_BYTES = 1 << 30, SOURCE_GROWTH = 16 };

bool cell_is_number(const char *text)
{
    double value;
    return parse_real(text, &value);
}

/* The length of the thousands separator that starts the text, or 0. */
static size_t group_mark(const char *text)
{
    static const char *const marks[] = {",", " ", "'", "\xc2\xa0", "\xe2\x80\xaf"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *rest = text_after(text, marks[i]);
        if (rest && strspn(rest, "0123456789") == 3)
            return (size_t)(rest - text);
    }
    return 0;
}

bool cell_shows_number(const char *text)
{
    if (cell_is_number(text))
        return true;
    char bare[NUMBER_SIZE];
    size_t length = 0;
    for (; *text && strcmp(text, "%") != 0 && length < sizeof bare - 1; text++) {
        text += length ? group_mark(text) : 0;
        bare[length++] = *text;
    }
    bare[length] = '\0';
    return length < sizeof bare - 1 && cell_is_number(bare);
}

bool header_add_new(Header *header, const char *prefix, bool always, const char *name, Column *place, Error *error)
{
    Buffer free_name = {0};
    buffer_printf(&free_name, "%s%s", always ? prefix : "", name);
    for (size_t times = always + 1U; !free_name.failed && header_find(header, free_name.data) != NO_COLUMN; times++) {
        buffer_cut(&free_name, 0);
        for (size_t i = 0; i < times; i++)
            buffer_add_text(&free_name, prefix);
        buffer_add_text(&free_name, name);
    }
    bool ok = buffer_check(&free_name, error) && header_add(header, free_name.data, place, error);
    buffer_free(&free_name);
    return ok;
}

const char *plain_name(const char *name, char plain[NUMBER_SIZE])
{
    long value;
    if (!strpbrk(name, ".+") || !parse_integer(name, &value))
        return name;
    format_integer(plain, value);
    return plain;
}

/* What is made of a file takes several times its size. */
size_t source_limit(void)
{
    return MIN((size_t)SOURCE_MAX_BYTES, memory_limit() / SOURCE_GROWTH);
}

bool source_load(Source *source, const char *path, Error *error)
{
    *source = (Source){.name = path && strcmp(path, "-") != 0 ? path : "standard input"};
    return input_load(path, source_limit(), &source->bytes, error);
}

Input *source_input(const Source *source, Error *error)
{
    return input_from_memory(buffer_text(&source->bytes), source->bytes.length, source->name, error);
}

bool listing_read(Listing *listing, const Source *source, const Notes *notes, Error *error)
{
    *listing = (Listing){.name = source->name};
    return table_from_reader(&listing->table, reader_from_input(source_input(source, error), notes, error), error);
}

Record *listing_add_row(Listing *listing, Error *error)
{
    Record *row = table_add_row(&listing->table, error);
    if (!row)
        fail_within(error, "%s: ", listing->name);
    return row;
}

static bool read_rows(Listing *listing, const Source *source, size_t limit, const Notes *notes, Error *error)
{
    *listing = (Listing){.name = source->name, .headless = true};
    Input *input = source_input(source, error);
    Rows *rows = input ? rows_open(input, notes, error) : NULL;
    bool ok = rows != NULL, got = true;
    while (ok && got && listing->table.count < limit) {
        Record *row = listing_add_row(listing, error);
        if (!(ok = row && rows_next(rows, row, &got, error)))
            break;
        row->source = source->name;
        while (row->count && !record_has(row, row->count - 1))
            row->count--;
        if (!got)
            record_free(&listing->table.rows[--listing->table.count]);
    }
    if (rows)
        rows_close(rows);
    if (input)
        input_close(input);
    return ok;
}

bool listing_read_rows(Listing *listing, const Source *source, const Notes *notes, Error *error)
{
    return read_rows(listing, source, SIZE_MAX, notes, error) &&
           (listing->table.count > 0 || fail(error, "%s: the file is empty", source->name));
}

/* Most cells must be numbers, so that one missing value does not turn an object into a header. A
 * header of numbers, as pandas writes for unnamed columns, shows by an empty or "id" first cell. */
static bool starts_with_data(const Listing *listing)
{
    if (listing->table.count == 0)
        return false;
    const Record *row = &listing->table.rows[0];
    if (!record_has(row, 0) || text_same(record_text(row, 0), "id"))
        return false;
    size_t numbers = 0;
    for (Column column = 0; column < row->count; column++)
        numbers += cell_shows_number(record_text(row, column));
    return 2 * numbers >= row->count;
}

bool listing_name_columns(Listing *listing, const char *first, const char *last, Error *error)
{
    size_t count = listing->table.rows[0].count;
    header_free(&listing->made);
    listing->made = (Header){.source = listing->name, .line = listing->table.rows[0].line};
    listing->table.header = &listing->made;
    for (size_t column = 0; column < count; column++) {
        char name[NUMBER_SIZE];
        snprintf(name, sizeof name, "f%zu", column + (first == NULL));
        const char *chosen = first && column == 0 ? first : last && column == count - 1 ? last : name;
        if (!header_add(&listing->made, chosen, NULL, error))
            return false;
    }
    return true;
}

bool listing_peek(Listing *listing, const Source *source, size_t rows)
{
    Error ignored; /* binary records have no rows of text, and the reader reports any real fault */
    return read_rows(listing, source, rows, NULL, &ignored);
}

bool listing_read_either(Listing *listing, const Source *source, const Notes *notes, Error *error)
{
    bool headless = listing_peek(listing, source, 1) && starts_with_data(listing);
    listing_free(listing);
    if (!headless)
        return listing_read(listing, source, notes, error);
    if (!listing_read_rows(listing, source, notes, error))
        return false;
    const Record *first = &listing->table.rows[0];
    for (Record *row = listing->table.rows; row < first + listing->table.count; row++) {
        if (row->count != first->count)
            return fail_at(row, error, "%zu cells, but line %zu has %zu", row->count, first->line, first->count);
        row->header = &listing->made;
    }
    return listing_name_columns(listing, NULL, NULL, error);
}

static bool add_heading(Listing *listing, const Record *top, Column column, Error *error)
{
    const char *text = record_text(top, column);
    size_t length = record_length(top, column);
    text_trim(&text, &length);
    Buffer name = {0};
    if (length)
        buffer_add(&name, text, length);
    else if (column == 0)
        buffer_add_text(&name, "row_name");
    else
        buffer_printf(&name, "column %zu", column + 1);
    while (!name.failed && header_find(&listing->made, name.data) != NO_COLUMN)
        buffer_printf(&name, " (%zu)", column + 1);
    bool ok = buffer_check(&name, error) && header_add(&listing->made, name.data, NULL, error);
    buffer_free(&name);
    return ok || record_blame(top, error);
}

bool listing_read_loosely(Listing *listing, const Source *source, const Notes *notes, Error *error)
{
    if (!listing_read_rows(listing, source, notes, error))
        return false;
    Table *table = &listing->table;
    size_t width = 0;
    for (size_t i = 0; i < table->count; i++)
        width = MAX(width, table->rows[i].count);
    listing->headless = false;
    listing->made = (Header){.source = listing->name, .line = table->rows[0].line};
    table->header = &listing->made;
    for (Column column = 0; column < width; column++)
        if (!add_heading(listing, &table->rows[0], column, error))
            return false;
    record_free(&table->rows[0]);
    memmove(table->rows, table->rows + 1, --table->count * sizeof(Record));
    table->rows[table->count] = (Record){0};
    for (Record *row = table->rows; row && row < table->rows + table->count; row++) {
        row->header = &listing->made;
        if (!record_resize(row, width))
            return fail_at(row, error, "out of memory");
    }
    return true;
}

bool has_row_names(const Source *source)
{
    Listing top;
    bool named = listing_peek(&top, source, 2) && top.table.count == 2 && !record_has(&top.table.rows[0], 0) &&
                 record_has(&top.table.rows[1], 0);
    listing_free(&top);
    return named;
}

bool listing_read_objects(Listing *listing, const Source *source, const Notes *notes, Error *error)
{
    if (!has_row_names(source))
        return listing_read_either(listing, source, notes, error);
    bool ok = listing_read(listing, source, NULL, error); /* for its checks of the rows and headings */
    listing_free(listing);
    ok = ok && listing_read_loosely(listing, source, notes, error);
    listing->has_row_names = true;
    return ok;
}

bool listing_add_column(Listing *listing, const char *prefix, const char *name, Column *column, Error *error)
{
    Table *table = &listing->table;
    if (table->header != &listing->made && !header_unite(&listing->made, table->header, error))
        return false;
    table->header = &listing->made;
    if (!header_add_new(&listing->made, prefix, false, name, column, error))
        return false;
    for (Record *row = table->rows; row && row < table->rows + table->count; row++) {
        row->header = &listing->made;
        if (!record_resize(row, *column + 1))
            return fail_at(row, error, "out of memory");
    }
    return true;
}

/* Where any part is empty, so is the whole. */
static bool join_cells(Record *row, const Column *parts, size_t count, Column column, Error *error)
{
    Buffer joined = {0};
    bool whole = true;
    for (size_t i = 0; i < count; i++) {
        char plain[NUMBER_SIZE];
        whole &= record_has(row, parts[i]);
        buffer_printf(&joined, "%s%s", i ? "/" : "", plain_name(record_text(row, parts[i]), plain));
    }
    record_set(row, column, whole ? buffer_text(&joined) : "");
    bool ok = buffer_check(&joined, error) && buffer_check(&row->text, error);
    buffer_free(&joined);
    return ok;
}

bool listing_join_columns(Listing *listing, const TextList *names, const char *hint, Column *column, Error *error)
{
    Column *parts = NEW(Column, names->count, error);
    Buffer name = {0};
    bool ok = parts != NULL;
    for (size_t i = 0; ok && i < names->count; i++) {
        buffer_printf(&name, "%s%s", i ? "/" : "", names->items[i]);
        ok = header_need(listing->table.header, names->items[i], hint, &parts[i], error) &&
             listing_trim(listing, *column = parts[i], error);
    }
    if (ok && names->count > 1)
        ok = buffer_check(&name, error) && listing_add_column(listing, "joined_", name.data, column, error);
    for (size_t i = 0; ok && names->count > 1 && i < listing->table.count; i++)
        ok = join_cells(&listing->table.rows[i], parts, names->count, *column, error);
    buffer_free(&name);
    free(parts);
    return ok;
}

static bool trim_cell(Record *row, Column column, Error *error)
{
    const char *text = record_text(row, column);
    size_t length = record_length(row, column);
    text_trim(&text, &length);
    if (length == record_length(row, column))
        return true;
    char *trimmed = copy_text(text, error);
    if (!trimmed)
        return false;
    record_set_bytes(row, column, trimmed, length);
    free(trimmed);
    return buffer_check(&row->text, error);
}

bool listing_trim(Listing *listing, Column column, Error *error)
{
    for (size_t i = 0; i < listing->table.count; i++) {
        Record *row = &listing->table.rows[i];
        for (Column at = 0; at < row->count; at++)
            if ((at == column || column == EVERY_COLUMN) && !trim_cell(row, at, error))
                return false;
    }
    return true;
}

bool listing_warn_of_spellings(const Listing *listing, Column column, const Notes *warnings, Error *error)
{
    if (column == NO_COLUMN)
        return true;
    Names values = {0};
    char kind[128];
    bool ok = true;
    snprintf(kind, sizeof kind, "values of %.80s", header_name(listing->table.header, column));
    for (size_t row = 0; ok && row < listing->table.count; row++)
        ok = names_add(&values, record_text(&listing->table.rows[row], column), NULL, error);
    ok = ok && lookalike_warn(&values.list, &values.list, listing->name, kind, warnings, error);
    names_free(&values);
    return ok;
}

void listing_free(Listing *listing)
{
    table_free(&listing->table);
    header_free(&listing->made);
    *listing = (Listing){0};
}
