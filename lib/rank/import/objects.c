#include "rank/import/objects.h"

#include <string.h>

#include "base/lookalike.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/portable.h"
#include "rank/study.h"

bool objects_join_key(Objects *objects, const char **key, Error *error)
{
    Listing *listing = &objects->listing;
    Column column;
    if (!*key || !strchr(*key, ',') || header_find(listing->table.header, *key) != NO_COLUMN)
        return true;
    if (!text_list_split(&objects->key_parts, *key, ',', error) ||
        !listing_join_columns(listing, &objects->key_parts, "--key names it", &column, error))
        return false;
    *key = header_name(listing->table.header, column);
    return true;
}

bool heading_is_id(const char *name)
{
    return text_same(name, "id") || text_matches("*_id", name) || text_matches("* id", name) ||
           text_matches("*.id", name) || (strlen(name) > 2 && strcmp(name + strlen(name) - 2, "ID") == 0) ||
           (strlen(name) > 2 && strcmp(name + strlen(name) - 2, "Id") == 0);
}

bool objects_usual_key(const Objects *objects, const char *key, Column *column, Error *error)
{
    const Header *header = objects->listing.table.header;
    if (key)
        return header_need(header, key, "--key names it", column, error);
    *column = header_find(header, "id");
    if (*column == NO_COLUMN)
        *column = objects->listing.has_row_names && header_count(header) > 1;
    return true;
}

/* An extension has a letter, so that "level1.5" keeps its 5. */
static size_t stem_length(const char *name, size_t length)
{
    const char *dot = find_last(name, '.', length);
    size_t stem = dot ? (size_t)(dot - name) : length;
    return stem > 0 && stem < length && strspn(dot + 1, "0123456789") < length - stem - 1 ? stem : length;
}

static void name_row(const Objects *objects, size_t row, Buffer *name)
{
    Keying keying = objects->keying;
    const Record *record = &objects->listing.table.rows[row];
    const char *text = record_text(record, keying.column);
    size_t length = record_length(record, keying.column);
    text_trim(&text, &length);
    buffer_cut(name, 0);
    if (keying.column == NO_COLUMN)
        buffer_printf(name, "%ld", keying.first + (long)row);
    else
        buffer_add(name, text, keying.stems ? stem_length(text, length) : length);
}

/* The first row of a name keeps it. */
static bool add_name(Names *names, size_t *rows, const char *name, size_t row, Error *error)
{
    size_t known = names->list.count, number = 0;
    if (!names_add(names, name, &number, error))
        return false;
    if (number == known)
        rows[number] = row;
    return true;
}

static void free_index(Objects *objects)
{
    names_free(&objects->names);
    names_free(&objects->aliases);
    free(objects->rows);
    free(objects->alias_rows);
    objects->names = objects->aliases = (Names){0};
    objects->rows = objects->alias_rows = NULL;
}

bool objects_index(Objects *objects, Keying keying, Error *error)
{
    size_t count = objects->listing.table.count;
    free_index(objects);
    objects->keying = keying;
    Buffer name = {0};
    bool ok = (objects->rows = NEW(size_t, count, error)) && (objects->alias_rows = NEW(size_t, count, error));
    for (size_t row = 0; ok && row < count; row++) {
        char plain[NUMBER_SIZE];
        name_row(objects, row, &name);
        ok = buffer_check(&name, error) && add_name(&objects->names, objects->rows, buffer_text(&name), row, error) &&
             (plain_name(buffer_text(&name), plain) != plain ||
              add_name(&objects->aliases, objects->alias_rows, plain, row, error));
    }
    buffer_free(&name);
    return ok;
}

size_t objects_count_known(const Objects *objects, const Names *mentioned)
{
    size_t count = 0;
    for (size_t i = 0; i < mentioned->list.count; i++)
        count += objects_find(objects, mentioned->list.items[i]) != NULL;
    return count;
}

/* A stray word among numbers is a fault to report, and does not make the column one of text. */
static bool is_numeric(const Table *table, Column column)
{
    size_t numbers = 0, words = 0;
    for (size_t row = 0; row < table->count; row++) {
        const char *text = record_text(&table->rows[row], column);
        if (cell_shows_number(text))
            numbers++;
        else
            words += !cell_is_missing(text) && text_choice("inf|-inf", text) < 0;
    }
    return (numbers > 0 || table->count == 0) && numbers >= words;
}

/* R and pandas number the rows unasked, so their numbers may fit by chance. Where a column of numbers fits as well,
 * it is the key if it is headed as one, or if the rows count from a 0 that nothing mentions. */
static bool try_row_names(Objects *objects, const Names *mentioned, Keying *best, size_t *found, Error *error)
{
    const Table *table = &objects->listing.table;
    if (!objects_index(objects, (Keying){.column = 0}, error))
        return false;
    size_t known = objects_count_known(objects, mentioned), differing = 0;
    for (size_t row = 0; row < table->count; row++)
        differing += strcmp(record_text(&table->rows[row], 0), record_text(&table->rows[row], best->column)) != 0;
    bool from_unused_zero = objects_find(objects, "0") && names_find(mentioned, "0") == NO_NAME;
    objects->key_in_doubt = known && known == *found && differing && is_numeric(table, best->column) &&
                            !heading_is_id(header_name(table->header, best->column)) && !from_unused_zero;
    if (known > *found || objects->key_in_doubt) {
        *best = (Keying){.column = 0};
        *found = known;
    }
    return true;
}

bool objects_match(Objects *objects, const char *key, const Names *mentioned, size_t *found, Error *error)
{
    const Table *table = &objects->listing.table;
    Column usual;
    if (!objects_usual_key(objects, key, &usual, error))
        return false;
    Keying best = {.column = usual};
    *found = 0;
    for (size_t turn = 0; turn <= (key ? 0 : header_count(table->header)); turn++) {
        Column column = turn ? turn - 1 : usual;
        if (turn && (*found || column == usual || is_numeric(table, column)))
            continue;
        for (int stems = 0; stems < 2 && *found == 0; stems++) {
            Keying keying = {.column = column, .stems = stems};
            if (!objects_index(objects, keying, error))
                return false;
            bool distinct = column == usual || objects->names.list.count == table->count;
            if (distinct && (*found = objects_count_known(objects, mentioned)))
                best = keying;
        }
    }
    return (key || !objects->listing.has_row_names || try_row_names(objects, mentioned, &best, found, error)) &&
           objects_index(objects, best, error);
}

void objects_announce(const Objects *objects, const char *key, const Notes *notes)
{
    Keying keying = objects->keying;
    Column usual = 0;
    Error ignored;
    objects_usual_key(objects, key, &usual, &ignored);
    if (keying.column == NO_COLUMN)
        note(notes, "%s: the objects are numbered from %ld", objects->listing.name, keying.first);
    else if (objects->key_in_doubt)
        note(notes,
             "%s: objects are matched by the row names, but the column %s fits too; --key %s or --key row_name decides",
             objects->listing.name, header_name(objects->listing.table.header, usual),
             header_name(objects->listing.table.header, usual));
    else if (keying.stems || keying.column != usual)
        note(notes, "%s: objects are matched by the column %s%s", objects->listing.name,
             header_name(objects->listing.table.header, keying.column), keying.stems ? ", without its extension" : "");
}

/* Such as 1:23, $4, 12 s or TRUE. */
static bool looks_measured(const char *text)
{
    text += strspn(text, " +-$");
    return (*text >= '0' && *text <= '9') || text_choice("true|false", text) >= 0;
}

/* A cell that is no number from a column whose cells mostly look meant as values, or NULL. */
static const char *measured_example(const Table *table, Column column)
{
    const char *example = NULL;
    size_t measured = 0;
    for (size_t row = 0; row < table->count; row++) {
        const char *text = record_text(&table->rows[row], column);
        if (!looks_measured(text))
            continue;
        measured++;
        if (!example && !cell_is_number(text))
            example = text;
    }
    return 2 * measured > table->count ? example : NULL;
}

/* A column of text is no feature, which would surprise where its cells were meant as values. */
static void warn_if_measured(const Listing *listing, Column column, const Notes *warnings)
{
    const char *example = measured_example(&listing->table, column);
    if (example)
        note(warnings, "%s: the column %s is no feature, since it holds text such as \"%.40s\"", listing->name,
             header_name(listing->table.header, column), example);
}

static bool is_category(const Objects *objects, Column column)
{
    const char *example = measured_example(&objects->listing.table, column);
    return objects->allow_categories && !is_numeric(&objects->listing.table, column) &&
           (!example || text_choice("true|false", example) >= 0);
}

static bool assign_roles(Objects *objects, const TextList *patterns, const Notes *warnings, Error *error)
{
    const Table *table = &objects->listing.table;
    size_t columns = header_count(table->header);
    bool *chosen = NEW(bool, columns, error), prefixed = false;
    bool ok = chosen && features_choose(&table->header->names, patterns, "--features", chosen, error);
    for (Column column = 0; column < columns; column++)
        prefixed |= text_after(header_name(table->header, column), "x_") != NULL;
    for (Column column = 0; ok && column < columns; column++) {
        const char *name = header_name(table->header, column);
        bool names_it = text_same(name, "id") || text_list_find(&objects->key_parts, name) != NO_NAME;
        bool feature = patterns->count ? chosen[column]
                       : prefixed      ? text_after(name, "x_") != NULL
                                       : !names_it && is_numeric(table, column);
        if (objects->roles[column] == ROLE_TAKEN)
            continue;
        if (feature)
            objects->roles[column] = is_category(objects, column) ? ROLE_CATEGORY : ROLE_FEATURE;
        else if (!patterns->count && !prefixed && !names_it)
            warn_if_measured(&objects->listing, column, warnings);
        if (objects->roles[column] == ROLE_CATEGORY)
            ok = listing_warn_of_spellings(&objects->listing, column, warnings, error);
    }
    free(chosen);
    return ok;
}

/* Rewrites a number in the C locale, and a missing value as an empty cell. */
static bool check_cell(const Objects *objects, Record *row, Column column, Error *error)
{
    const char *text = record_text(row, column);
    double value;
    if (cell_is_missing(text) && objects->allow_missing) {
        record_set(row, column, "");
        return true;
    }
    if (cell_is_missing(text) && objects->allow_categories)
        return fail_at(row, error, "%s is %s; --allow-missing keeps such objects, for rankfit",
                       header_name(row->header, column), *text ? text : "empty");
    if (objects->roles[column] == ROLE_CATEGORY)
        return true;
    if (!feature_read(row, column, &value, error))
        return false;
    record_set_real(row, column, value + 0.0);
    return true;
}

/* Holds each feature against an earlier row of the same name. */
static bool check_row(const Objects *objects, Record *row, const char *name, Error *error)
{
    const Record *first = objects_find(objects, name);
    if (!*name)
        return fail_at(row, error, "%s is empty", header_name(row->header, objects->keying.column));
    for (Column column = 0; column < header_count(row->header); column++) {
        if (objects->roles[column] != ROLE_FEATURE && objects->roles[column] != ROLE_CATEGORY)
            continue;
        if (!check_cell(objects, row, column, error))
            return false;
        if (strcmp(record_text(row, column), record_text(first, column)) != 0)
            return fail_at(row, error, "\"%s\" is also on line %zu, with another %s; --key names the column of ids",
                           name, first->line, header_name(row->header, column));
    }
    return buffer_check(&row->text, error);
}

bool objects_choose_features(Objects *objects, const TextList *patterns, const Column *taken, size_t taken_count,
                             const Notes *warnings, Error *error)
{
    Table *table = &objects->listing.table;
    Column key = objects->keying.column;
    if (!(objects->roles = NEW(Role, header_count(table->header), error)))
        return false;
    for (size_t i = 0; i <= taken_count; i++) {
        Column column = i < taken_count ? taken[i] : key;
        if (column != NO_COLUMN)
            objects->roles[column] = ROLE_TAKEN;
    }
    if (objects->listing.has_row_names)
        objects->roles[0] = ROLE_TAKEN;
    Buffer name = {0};
    bool ok = listing_trim(&objects->listing, key, error) && assign_roles(objects, patterns, warnings, error);
    for (size_t row = 0; ok && row < table->count; row++) {
        name_row(objects, row, &name);
        ok = buffer_check(&name, error) && check_row(objects, &table->rows[row], buffer_text(&name), error);
    }
    buffer_free(&name);
    return ok;
}

const Record *objects_find(const Objects *objects, const char *name)
{
    const Record *rows = objects->listing.table.rows;
    char plain[NUMBER_SIZE];
    size_t number = names_find(&objects->names, name);
    if (number == NO_NAME)
        number = names_find(&objects->names, name = plain_name(name, plain));
    if (number != NO_NAME)
        return &rows[objects->rows[number]];
    number = names_find(&objects->aliases, name);
    return number == NO_NAME ? NULL : &rows[objects->alias_rows[number]];
}

const Record *objects_need(const Objects *objects, const char *name, const Record *where, Error *error)
{
    const Record *row = objects_find(objects, name);
    if (row)
        return row;
    const Listing *listing = &objects->listing;
    Keying keying = objects->keying;
    const char *alike = lookalike_find(&objects->names.list, name);
    if (alike)
        error_set(error, STATUS_DATA, "unknown object \"%s\": %s spells it \"%s\"%s", name, listing->name, alike,
                  lookalike_remark(name, alike));
    else if (keying.column == NO_COLUMN)
        error_set(error, STATUS_DATA, "unknown object \"%s\": %s has %zu, numbered from %ld", name, listing->name,
                  listing->table.count, keying.first);
    else if (listing->headless && keying.column == 0)
        error_set(error, STATUS_DATA, "unknown object \"%s\": it is not in the first column of %s", name,
                  listing->name);
    else
        error_set(error, STATUS_DATA, "unknown object \"%s\": it is not in the column %s of %s; --key names another",
                  name, header_name(listing->table.header, keying.column), listing->name);
    record_blame(where, error);
    return NULL;
}

void objects_free(Objects *objects)
{
    listing_free(&objects->listing);
    free_index(objects);
    text_list_free(&objects->key_parts);
    free(objects->roles);
    *objects = (Objects){0};
}
