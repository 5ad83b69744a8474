#include "record/header.h"

#include <stdio.h>
#include <string.h>

#include "base/buffer.h"

static bool fold(const char *name, char folded[COLUMN_NAME_MAX + 1])
{
    for (size_t i = 0; i <= COLUMN_NAME_MAX; i++) {
        folded[i] = text_lower(name[i]);
        if (!name[i])
            return true;
    }
    return false;
}

Column header_find(const Header *header, const char *name)
{
    char folded[COLUMN_NAME_MAX + 1];
    return fold(name, folded) ? names_find(&header->folded, folded) : NO_COLUMN;
}

bool header_need(const Header *header, const char *name, const char *hint, Column *column, Error *error)
{
    *column = header_find(header, name);
    if (*column != NO_COLUMN)
        return true;
    Buffer advice = {0};
    if (hint)
        buffer_printf(&advice, "; %s", hint);
    if (!hint || header_count(header) == 1) { /* one column is most often a table split the wrong way */
        size_t shown = 0;
        for (; shown < header_count(header) && advice.length < 200; shown++)
            buffer_printf(&advice, "%s\"%.80s\"", shown ? ", " : "; the header has ", header_name(header, shown));
        buffer_add_text(&advice, shown < header_count(header) ? ", ..." : "");
    }
    error_set(error, STATUS_DATA, "there is no column %s%s", name, buffer_text(&advice));
    buffer_free(&advice);
    return header->source ? fail_within(error, "%s:%zu: ", header->source, header->line) : false;
}

bool header_add(Header *header, const char *name, Column *column, Error *error)
{
    char folded[COLUMN_NAME_MAX + 1];
    if (!*name)
        return fail(error, "a column needs a name");
    if (!fold(name, folded))
        return fail(error, "the column name \"%.40s...\" is longer than %d bytes", name, COLUMN_NAME_MAX);
    Column found = names_find(&header->folded, folded);
    if (found == NO_COLUMN) {
        if (header_count(header) == COLUMNS_MAX)
            return fail(error, "there are more than %d columns, which is the limit", COLUMNS_MAX);
        if (!names_add(&header->folded, folded, &found, error) || !names_add(&header->names, name, NULL, error))
            return false;
    }
    if (column)
        *column = found;
    return true;
}

bool header_add_joined(Header *header, const char *prefix, const char *name, Column *column, Error *error)
{
    char joined[COLUMN_NAME_MAX + 2];
    snprintf(joined, sizeof joined, "%s%s", prefix, name);
    return header_add(header, joined, column, error);
}

bool header_drop(Header *header, const char *pattern, Error *error)
{
    Column first = 0;
    while (first < header_count(header) && !text_matches(pattern, header_name(header, first)))
        first++;
    if (first == header_count(header))
        return true;
    Header kept = {.source = header->source, .line = header->line};
    for (Column column = 0; column < header_count(header); column++) {
        const char *name = header_name(header, column);
        if (!text_matches(pattern, name) && !header_add(&kept, name, NULL, error)) {
            header_free(&kept);
            return false;
        }
    }
    header_free(header);
    *header = kept;
    return true;
}

bool header_unite(Header *to, const Header *from, Error *error)
{
    if (header_count(to) == 0) {
        to->source = from->source;
        to->line = from->line;
    }
    for (Column column = 0; column < header_count(from); column++)
        if (!header_add(to, header_name(from, column), NULL, error))
            return false;
    return true;
}

bool header_equal(const Header *a, const Header *b)
{
    if (header_count(a) != header_count(b))
        return false;
    for (Column column = 0; column < header_count(a); column++)
        if (strcmp(a->folded.list.items[column], b->folded.list.items[column]) != 0)
            return false;
    return true;
}

void header_free(Header *header)
{
    names_free(&header->names);
    names_free(&header->folded);
    *header = (Header){0};
}
