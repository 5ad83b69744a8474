#include "record/record.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"

bool record_resize(Record *record, size_t count)
{
    Error error;
    if (count > record->capacity && !GROW(record->cells, record->capacity, count, &error)) {
        record->text.failed = true;
        return false;
    }
    if (count > record->count)
        memset(record->cells + record->count, 0, (count - record->count) * sizeof(Cell));
    record->count = count;
    return true;
}

void record_reset(Record *record, const Header *header)
{
    record->header = header;
    record->source = NULL;
    record->line = 0;
    record->count = 0;
    buffer_cut(&record->text, 0);
    record_resize(record, header ? header_count(header) : 0);
}

void record_copy_mapped(Record *to, const Header *header, const Record *from, const Column *sources)
{
    record_reset(to, header);
    to->source = from->source;
    to->line = from->line;
    to->text.failed |= from->text.failed;
    for (Column column = 0; column < to->count; column++) {
        Column source = sources                  ? sources[column]
                        : header == from->header ? column
                                                 : header_find(from->header, header_name(header, column));
        if (record_has(from, source))
            record_set_bytes(to, column, record_text(from, source), record_length(from, source));
    }
}

void record_copy(Record *to, const Header *header, const Record *from)
{
    record_copy_mapped(to, header, from, NULL);
}

void record_free(Record *record)
{
    free(record->cells);
    buffer_free(&record->text);
    *record = (Record){0};
}

static bool refuse(const Record *record, Column column, const char *advice, Error *error)
{
    const char *name = column < header_count(record->header) ? header_name(record->header, column) : "a missing column";
    if (!record_has(record, column))
        return fail_at(record, error, "%s is empty; %s", name, advice);
    return fail_at(record, error, "%s is \"%.60s%s\"; %s", name, record_text(record, column),
                   record_length(record, column) > 60 ? "..." : "", advice);
}

static bool refuse_range(const Record *record, Column column, const char *kind, double low, double high, Error *error)
{
    Error advice;
    bool has_low = low > -0x1p62, has_high = high < 0x1p62;
    if (has_low && has_high)
        error_set(&advice, 0, "use a %s from %.15g to %.15g", kind, low, high);
    else if (has_low || has_high)
        error_set(&advice, 0, "use a %s of at %s %.15g", kind, has_low ? "least" : "most", has_low ? low : high);
    else
        error_set(&advice, 0, "use a %s", kind);
    return refuse(record, column, advice.message, error);
}

bool record_real(const Record *record, Column column, double *value, Error *error)
{
    const char *text = record_text(record, column);
    return parse_real(text, value) || refuse(record, column, number_fault(text), error);
}

bool record_real_in(const Record *record, Column column, double low, double high, double *value, Error *error)
{
    return record_real(record, column, value, error) &&
           ((*value >= low && *value <= high) || refuse_range(record, column, "number", low, high, error));
}

bool record_integer(const Record *record, Column column, long low, long high, long *value, Error *error)
{
    if (parse_integer(record_text(record, column), value) && *value >= low && *value <= high)
        return true;
    double real = 0;
    return record_real(record, column, &real, error) &&
           refuse_range(record, column, "whole number", (double)low, (double)high, error);
}

bool record_flag(const Record *record, Column column, bool *value, Error *error)
{
    const char *text = record_text(record, column);
    double number = 0;
    int place = parse_real(text, &number) ? (number == 0 || number == 1 ? (int)number : -1)
                                          : text_choice("false|true|no|yes", text);
    *value = place % 2 == 1;
    return place >= 0 || refuse(record, column, "use 1 or 0", error);
}

bool record_choice(const Record *record, Column column, const char *choices, int *choice, Error *error)
{
    *choice = text_choice(choices, record_text(record, column));
    if (*choice >= 0)
        return true;
    char advice[512] = "use ";
    text_choices_phrase(choices, advice + 4, sizeof advice - 4);
    return refuse(record, column, advice, error);
}

char *record_reserve(Record *record, Column column, size_t length)
{
    if (column >= record->count)
        return NULL;
    Cell *cell = &record->cells[column];
    if (cell->length == 0 || length > cell->length) {
        size_t start = record->text.length;
        record->text.failed |= start + length >= UINT32_MAX;
        if (!buffer_extend(&record->text, length + 1))
            return NULL;
        cell->start = (uint32_t)start;
    }
    cell->length = (uint32_t)length;
    char *room = record->text.data + cell->start;
    room[length] = '\0';
    return room;
}

void record_set_bytes(Record *record, Column column, const char *text, size_t length)
{
    char *room = record_reserve(record, column, length);
    if (room && length)
        memcpy(room, text, length);
}

void record_set(Record *record, Column column, const char *text)
{
    record_set_bytes(record, column, text, strlen(text));
}

void record_set_integer(Record *record, Column column, long value)
{
    char text[NUMBER_SIZE];
    record_set_bytes(record, column, text, format_integer(text, value));
}

void record_set_real(Record *record, Column column, double value)
{
    char text[NUMBER_SIZE];
    record_set_bytes(record, column, text, format_real(text, value));
}

void record_set_digits(Record *record, Column column, double value, int digits)
{
    char text[NUMBER_SIZE];
    record_set_bytes(record, column, text, format_digits(text, value, digits));
}

void record_set_places(Record *record, Column column, double value, int places)
{
    char text[NUMBER_SIZE];
    record_set_bytes(record, column, text, format_places(text, value, places));
}

/* An empty cell counts as an absent column, and 3.0 as 3, so that a table keeps its luck when it is
 * united with another or passes through a spreadsheet. */
Random record_random(const Record *record, uint64_t seed, const char *tool)
{
    static const char *const keys[] = {"level", "id", "pair", "swap", "player", "rep"};
    uint64_t hash = hash_text(seed, tool);
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        Column column = header_find(record->header, keys[key]);
        const char *text = record_text(record, column);
        size_t length = record_length(record, column);
        long number = 0;
        text_trim(&text, &length);
        if (length == 0)
            continue;
        hash = hash_number(hash, key);
        hash = length < NUMBER_SIZE && parse_integer(text, &number) ? hash_number(hash, (uint64_t)number)
                                                                    : hash_bytes(hash, text, length);
    }
    return (Random){hash};
}
