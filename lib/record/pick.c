#include "record/pick.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"

bool picked_add(Picked *picked, Column column, Error *error)
{
    for (size_t i = 0; i < picked->count; i++)
        if (picked->columns[i] == column)
            return true;
    if (!GROW(picked->columns, picked->capacity, picked->count + 1, error))
        return false;
    picked->columns[picked->count++] = column;
    return true;
}

static bool pick_one(Picked *picked, const Header *header, const char *name, Error *error)
{
    bool found = false;
    for (Column column = 0; strchr(name, '*') && column < header_count(header); column++) {
        if (!text_matches(name, header_name(header, column)))
            continue;
        if (!picked_add(picked, column, error))
            return false;
        found = true;
    }
    Column column = NO_COLUMN;
    return found || (header_need(header, name, NULL, &column, error) && picked_add(picked, column, error));
}

bool pick_columns(Picked *picked, const Header *header, const TextList *names, Error *error)
{
    for (size_t i = 0; i < names->count; i++)
        if (!pick_one(picked, header, names->items[i], error))
            return false;
    return true;
}

bool picked_key(const Picked *picked, const Record *record, Buffer *key, Error *error)
{
    buffer_cut(key, 0);
    for (size_t i = 0; i < picked->count; i++) {
        const char *text = record_text(record, picked->columns[i]);
        size_t length = record_length(record, picked->columns[i]);
        char number[NUMBER_SIZE];
        text_trim(&text, &length);
        buffer_add(key, number, format_integer(number, (long)length));
        buffer_add_char(key, ':');
        buffer_add(key, text, length);
    }
    return buffer_check(key, error);
}
