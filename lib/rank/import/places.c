/* A row for each respondent and a column for each object, which holds its place in their ranking, or their score. */
#include <string.h>

#include "base/memory.h"
#include "rank/import/answer_columns.h"
#include "rank/study.h"

typedef struct {
    const Join *join;
    Listing listing;
    Objects objects;
    AnswerColumns columns;
    size_t ranked;    /* of the columns */
    size_t width;     /* the file's own columns */
    const char **ids; /* [column]: of its object, or NULL */
} PlaceTable;

/* The 3 of item3 or Q1_3, or NULL. */
static const char *last_number(const char *heading)
{
    const char *end = heading + strlen(heading), *start = end;
    while (start > heading && start[-1] >= '0' && start[-1] <= '9')
        start--;
    return start < end ? start : NULL;
}

static const char *rater_heading(const PlaceTable *table)
{
    static const char *const names[] = {"rater",       "respondent", "ResponseId", "Respondent ID",
                                        "participant", "subject",    "id"};
    for (size_t i = 0; !table->join->rater && i < COUNT_OF(names); i++)
        if (header_find(table->listing.table.header, names[i]) != NO_COLUMN)
            return names[i];
    return table->join->rater;
}

static bool holds_places(const PlaceTable *table, Column column)
{
    const Table *rows = &table->listing.table;
    size_t numbers = 0, words = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const char *text = record_text(&rows->rows[i], column);
        numbers += cell_shows_number(text);
        words += !cell_shows_number(text) && !cell_is_missing(text);
    }
    return column != table->columns.rater && numbers >= words;
}

/* With objects, their columns are those headed by an id, or else by anything that ends in one. */
static bool find_objects(PlaceTable *table, const Notes *warnings, Error *error)
{
    const Header *header = table->listing.table.header;
    const Join *join = table->join;
    Names mentioned = {0};
    size_t number;
    bool ok = true;
    for (Column column = 0; ok && column < table->width; column++)
        if (holds_places(table, column)) {
            const char *heading = table->ids[column] = header_name(header, column);
            ok = names_add(&mentioned, heading, &number, error) &&
                 (!last_number(heading) || names_add(&mentioned, last_number(heading), &number, error));
        }
    ok = ok &&
         (!join->objects.name || (join_read_objects(join, &table->objects, &mentioned, warnings, error) &&
                                  objects_choose_features(&table->objects, &join->features, NULL, 0, warnings, error)));
    names_free(&mentioned);
    bool whole = !join->objects.name;
    for (Column column = 0; ok && !whole && column < table->width; column++)
        whole = table->ids[column] && objects_find(&table->objects, table->ids[column]);
    for (Column column = 0; ok && column < table->width; column++) {
        const char *heading = table->ids[column], *id = heading && !whole ? last_number(heading) : heading;
        table->ids[column] = id && (!join->objects.name || objects_find(&table->objects, id)) ? id : NULL;
        if (heading && !table->ids[column])
            note(warnings, "%s: the column %s names no object, so it is not ranked", table->listing.name, heading);
        table->ranked += table->ids[column] != NULL;
    }
    return ok && (table->ranked >= 2 ||
                  fail(error, "%s: fewer than two columns hold the places of objects", table->listing.name));
}

static bool write_ranking(const PlaceTable *table, Joiner *joiner, size_t number, const Record *extra, Error *error)
{
    const Record *row = &table->listing.table.rows[number];
    char query[NUMBER_SIZE];
    format_integer(query, (long)number + 1);
    for (Column column = 0; column < table->width; column++) {
        const char *id = table->ids[column];
        double place;
        if (!id || cell_is_missing(record_text(row, column)))
            continue;
        if (!record_real(row, column, &place, error))
            return false;
        if (table->join->best == BEST_AUTO && (place < 0 || place > (double)table->ranked))
            return fail_at(row, error,
                           "%s is %s, which is no place among %zu objects; drop the column if it is no object, "
                           "or give --best high or low for scores",
                           header_name(row->header, column), record_text(row, column), table->ranked);
        Shown shown = {query,
                       id,
                       NULL,
                       table->join->best == BEST_HIGH ? place : 0 - place,
                       joiner->objects ? objects_find(joiner->objects, id) : NULL,
                       extra};
        if (!joiner_put(joiner, shown, error))
            return false;
    }
    return true;
}

static bool write_places(const PlaceTable *table, const Tool *tool, Error *error)
{
    const Table *rows = &table->listing.table;
    Header others = {0};
    Record extra = {0};
    Joiner joiner = {0};
    bool ok = true;
    for (Column column = 0; ok && column < header_count(rows->header); column++)
        ok = (column < table->width && table->ids[column]) ||
             header_add(&others, header_name(rows->header, column), NULL, error);
    ok = ok && listing_warn_of_spellings(&table->listing, table->columns.rater, &tool->warnings, error) &&
         joiner_open(&joiner, tool, table->join->objects.name ? &table->objects : NULL, &others, error);
    for (size_t i = 0; ok && i < rows->count; i++) {
        record_copy(&extra, &others, &rows->rows[i]);
        ok = buffer_check(&extra.text, error) && write_ranking(table, &joiner, i, &extra, error);
    }
    record_free(&extra);
    header_free(&others);
    return joiner_close(&joiner, ok, error);
}

bool join_places(const Join *join, const Tool *tool, Error *error)
{
    PlaceTable table = {.join = join};
    const Notes *warnings = &tool->warnings;
    bool ok = listing_read(&table.listing, join->inputs, warnings, error);
    table.width = ok ? header_count(table.listing.table.header) : 0;
    ok = ok && (table.ids = NEW(const char *, table.width, error)) &&
         answer_columns_find_rater(&table.columns, &table.listing, rater_heading(&table), error) &&
         (!join->raters.name || answer_columns_add_traits(&table.columns, &table.listing, join, warnings, error)) &&
         find_objects(&table, warnings, error) && write_places(&table, tool, error);
    if (ok)
        note(&tool->summary, "%zu rankings of %zu objects", table.listing.table.count, table.ranked);
    free(table.ids);
    objects_free(&table.objects);
    listing_free(&table.listing);
    return ok;
}
