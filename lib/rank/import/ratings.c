/* The Preference Learning Toolbox's single file: a row for each object, its rating last. */
#include "base/number.h"
#include "rank/import/forms.h"

/* Words, or whole numbers that count up, are ids. Other whole numbers that all differ could be either. */
static bool first_column_is_id(const Join *join, const Listing *listing, bool *is_id, Error *error)
{
    const Table *table = &listing->table;
    *is_id = join->id_column == ID_YES;
    if (join->id_column != ID_AUTO || table->count == 0 || header_count(table->header) < 2 ||
        text_after(header_name(table->header, 0), "x_"))
        return true;
    Names values = {0};
    size_t words = 0, integers = 0, counting = 0;
    long first = 0, value = 0;
    bool ok = true;
    for (size_t row = 0, number; ok && row < table->count; row++) {
        const char *text = record_text(&table->rows[row], 0);
        bool whole = parse_integer(text, &value);
        first = row ? first : value;
        words += !cell_shows_number(text);
        integers += whole;
        counting += whole && (first == 0 || first == 1) && value == first + (long)row;
        ok = names_add(&values, text, &number, error);
    }
    bool distinct = values.list.count == table->count;
    names_free(&values);
    *is_id = 2 * words > table->count || counting == table->count;
    return ok && (*is_id || !distinct || integers < table->count ||
                  fail(error, "%s:%zu: the first column could be an ID or a feature; give --id-column yes or no",
                       listing->name, table->rows[0].line));
}

static bool index_objects(const Join *join, Objects *objects, Error *error)
{
    Listing *listing = &objects->listing;
    Keying keying = {NO_COLUMN, join->count_from == 0 ? 0 : 1, false};
    const char *key = join->key;
    if (!objects_join_key(objects, &key, error))
        return false;
    bool has_id = key || (join->id_column != ID_NO && header_find(listing->table.header, "id") != NO_COLUMN);
    if (!has_id && !text_same(header_name(listing->table.header, 0), "query") &&
        !first_column_is_id(join, listing, &has_id, error))
        return false;
    return (!listing->headless || listing_name_columns(listing, has_id ? "id" : NULL, "rating", error)) &&
           (!has_id || objects_usual_key(objects, key, &keying.column, error)) && objects_index(objects, keying, error);
}

/* Pairs with their numbers of wins also end in a column of numbers. */
static void warn_if_counted(const Listing *listing, Column rating, const Notes *warnings)
{
    const char *name = header_name(listing->table.header, rating);
    if (text_matches("*win*", name) || text_matches("*loss*", name) ||
        text_choice("won|lost|tie|ties|tied|draws|count|freq", name) >= 0)
        note(warnings,
             "%s: each row is taken as one object, rated by %s (--form ratings); "
             "if it is a pair, name its columns with --side-a, --side-b and --wins",
             listing->name, name);
}

static bool is_low_best(const Join *join, const Listing *listing, Column rating, const Notes *warnings)
{
    const char *name = header_name(listing->table.header, rating);
    if (join->best != BEST_AUTO || text_choice("rank|ranks|ranking|place|placing|placement|position", name) < 0)
        return join->best == BEST_LOW;
    note(warnings, "%s: the lowest %s is taken as the best; --best high or low decides", listing->name, name);
    return true;
}

static bool write_ratings(const Join *join, const Objects *objects, Column rating, Column query, const Tool *tool,
                          Error *error)
{
    double sign = is_low_best(join, &objects->listing, rating, &tool->warnings) ? -1 : 1;
    const Table *table = &objects->listing.table;
    Joiner joiner;
    bool ok = joiner_open(&joiner, tool, objects, NULL, error);
    for (size_t i = 0; ok && i < table->count; i++) {
        const Record *row = &table->rows[i];
        char id[NUMBER_SIZE];
        format_integer(id, objects->keying.first + (long)i);
        Shown shown = {.query = query == NO_COLUMN ? "1" : record_text(row, query), .id = id, .object = row};
        ok = record_real(row, rating, &shown.rating, error);
        shown.rating = sign * shown.rating + 0.0;
        ok = ok && joiner_put(&joiner, shown, error);
    }
    return joiner_close(&joiner, ok, error);
}

/* A table with words in its last column was most likely meant as another form. */
static bool check_rated(const Table *table, Column rating, Error *error)
{
    if (table->count == 0 || cell_shows_number(record_text(&table->rows[0], rating)))
        return true;
    return fail_at(&table->rows[0], error,
                   "the last column is \"%s\", which is no rating; answers need the columns a, b and choice, "
                   "or --side-a, --side-b and --choice-column to name them; "
                   "PLT's ranks need --objects; and a survey export needs --questions",
                   record_text(&table->rows[0], rating));
}

bool join_ratings(const Join *join, const Tool *tool, Error *error)
{
    Objects objects = {.allow_categories = true, .allow_missing = join->allow_missing};
    const Table *table = &objects.listing.table;
    bool ok = listing_read_either(&objects.listing, &join->inputs[0], &tool->warnings, error);
    if (ok) {
        Column taken[] = {header_find(table->header, "rating"), header_find(table->header, "query")};
        bool named = taken[0] != NO_COLUMN;
        if (!named)
            taken[0] = header_count(table->header) - 1;
        ok = (named || check_rated(table, taken[0], error)) && index_objects(join, &objects, error) &&
             objects_choose_features(&objects, &join->features, taken, COUNT_OF(taken), &tool->warnings, error) &&
             listing_warn_of_spellings(&objects.listing, objects.keying.column, &tool->warnings, error) &&
             listing_warn_of_spellings(&objects.listing, taken[1], &tool->warnings, error) &&
             write_ratings(join, &objects, taken[0], taken[1], tool, error);
        if (ok && join->form == FORM_AUTO)
            warn_if_counted(&objects.listing, taken[0], &tool->warnings);
        if (ok)
            note(named ? &tool->summary : &tool->warnings, "%zu objects %s ids, rated by the %s column", table->count,
                 objects.keying.column == NO_COLUMN ? "without" : "with", named ? "rating" : "last");
    }
    objects_free(&objects);
    return ok;
}
