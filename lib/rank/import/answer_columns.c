#include "rank/import/answer_columns.h"

#include <string.h>

#include "base/memory.h"

static const char HINT[] = "answers have a, b and choice; --side-a, --side-b and --choice-column name other columns";

static bool find_ids(Listing *listing, const TextList *names, const char *usual, const char *hint, Column *column,
                     Error *error)
{
    char *only = (char *)usual;
    return listing_join_columns(listing, names->count ? names : &(TextList){&only, 1, 1},
                                names->count ? "an option names it" : hint, column, error);
}

bool answer_columns_find_sides(Column sides[2], Listing *listing, const Join *join, const char *hint, Error *error)
{
    if (join->sides[0].count != join->sides[1].count)
        return fail_usage(error, "--side-a and --side-b must name as many columns as each other");
    return find_ids(listing, &join->sides[0], "a", hint, &sides[0], error) &&
           find_ids(listing, &join->sides[1], "b", hint, &sides[1], error);
}

static bool has_column(const Listing *listing, const char *name)
{
    return header_find(listing->table.header, name) != NO_COLUMN;
}

static bool find_winner(AnswerColumns *columns, Listing *listing, const Join *join, Error *error)
{
    if (join->sides[0].count || join->wins.count || join->choice_column || join->choices.count)
        return fail_usage(error,
                          "a winner and a loser take the place of sides, choices and wins; give one or the other");
    if (join->winner.count != join->loser.count)
        return fail_usage(error, "--winner and --loser must name as many columns as each other");
    return find_ids(listing, &join->winner, "winner", NULL, &columns->sides[0], error) &&
           find_ids(listing, &join->loser, "loser", NULL, &columns->sides[1], error);
}

static bool find_wins(AnswerColumns *columns, const Listing *listing, const Join *join, Error *error)
{
    static const char *const usual[] = {"wins_a", "wins_b", "ties"};
    size_t count = join->wins.count ? join->wins.count : 2U + has_column(listing, usual[2]);
    if (count < 2 || count > COUNT_OF(usual))
        return fail_usage(error, "--wins names the wins of a, those of b, and perhaps the ties");
    if (join->choice_column || join->count || join->choices.count)
        return fail_usage(error, "numbers of wins take the place of choices and counts; give one or the other");
    for (size_t i = 0; i < count; i++)
        if (!header_need(listing->table.header, join->wins.count ? join->wins.items[i] : usual[i], "--wins names them",
                         &columns->wins[i], error))
            return false;
    return true;
}

static bool find_outcome(AnswerColumns *columns, Listing *listing, const Join *join, Error *error)
{
    const Header *header = listing->table.header;
    bool chosen = join->choice_column || has_column(listing, "choice");
    if (join->wins.count || (!chosen && has_column(listing, "wins_a")))
        return find_wins(columns, listing, join, error);
    const char *usual = !chosen && has_column(listing, "winner") ? "winner" : "choice";
    return header_need(header, join->choice_column ? join->choice_column : usual,
                       "--choice-column names what was chosen, and --wins the numbers of wins", &columns->choice,
                       error);
}

/* Beside a rater, a count may as well be that of the rater's trials. */
static bool find_count(AnswerColumns *columns, const Listing *listing, const char *name, const Notes *warnings,
                       Error *error)
{
    const Header *header = listing->table.header;
    if (name)
        return text_same(name, "none") || header_need(header, name, "--count names it", &columns->count, error);
    for (Column column = 0; column < header_count(header) && columns->count == NO_COLUMN; column++) {
        name = header_name(header, column);
        bool sure = text_choice("count|counts|freq|frequency", name) >= 0;
        if (sure && columns->rater == NO_COLUMN) {
            columns->count = column;
            note(warnings, "%s: each row stands for as many answers as its %s says; --count none takes it once",
                 listing->name, name);
        } else if (sure || text_choice("n|weight|votes|times", name) >= 0) {
            note(warnings, "%s: each row is taken as one answer (--count none); if %s says how many, give --count %s",
                 listing->name, name, name);
        }
    }
    return true;
}

bool answer_columns_find_rater(AnswerColumns *columns, Listing *listing, const char *name, Error *error)
{
    Column usual = header_find(listing->table.header, "rater");
    columns->rater = name ? header_find(listing->table.header, name) : NO_COLUMN;
    if (columns->rater == NO_COLUMN)
        columns->rater = usual;
    if (usual != NO_COLUMN || !name)
        return true;
    bool ok = header_need(listing->table.header, name, "--rater names it", &columns->rater, error) &&
              listing_add_column(listing, "", "rater", &usual, error);
    for (Record *row = listing->table.rows; ok && row && row < listing->table.rows + listing->table.count; row++) {
        char *rater = copy_text(record_text(row, columns->rater), error);
        record_set(row, usual, rater ? rater : "");
        ok = rater != NULL;
        free(rater);
    }
    return ok;
}

bool answer_columns_find(AnswerColumns *columns, Listing *listing, const Join *join, bool decoded,
                         const Notes *warnings, Error *error)
{
    const Join plain = {0}, *named = decoded ? &plain : join;
    bool by_winner =
        named->winner.count || named->loser.count ||
        (!named->sides[0].count && !named->sides[1].count && !has_column(listing, "a") && has_column(listing, "loser"));
    *columns = (AnswerColumns){
        .has_sides = !by_winner,
        .choice = NO_COLUMN,
        .count = NO_COLUMN,
        .wins = {NO_COLUMN, NO_COLUMN, NO_COLUMN},
        .plain_choice = NO_COLUMN,
    };
    bool ok = answer_columns_find_rater(columns, listing, named->rater, error) &&
              (by_winner ? find_winner(columns, listing, named, error)
                         : answer_columns_find_sides(columns->sides, listing, named, HINT, error) &&
                               find_outcome(columns, listing, named, error)) &&
              (decoded || columns->wins[0] != NO_COLUMN || find_count(columns, listing, join->count, warnings, error));
    if (!ok || !columns->has_sides)
        return ok;
    if (!has_column(listing, "choice"))
        return listing_add_column(listing, "", "choice", &columns->plain_choice, error);
    if (header_find(listing->table.header, "choice") == columns->choice)
        columns->plain_choice = columns->choice;
    return true;
}

bool answer_columns_need_rater(const AnswerColumns *columns, Listing *listing, const char *hint, Error *error)
{
    Column column = columns->rater;
    return (column != NO_COLUMN || header_need(listing->table.header, "rater", hint, &column, error)) &&
           listing_trim(listing, column, error);
}

/* The raters' table is indexed as one of objects is. */
static bool index_raters(Objects *raters, const Join *join, const Names *mentioned, const Notes *warnings, Error *error)
{
    if (!listing_read_objects(&raters->listing, &join->raters, warnings, error))
        return false;
    const Table *table = &raters->listing.table;
    const char *key = join->rater && has_column(&raters->listing, join->rater) ? join->rater
                      : has_column(&raters->listing, "rater")                  ? "rater"
                                                                               : NULL;
    size_t found;
    if (raters->listing.headless)
        return fail(error, "%s: the raters' table needs a header, to name their traits", join->raters.name);
    if (!listing_trim(&raters->listing, EVERY_COLUMN, error) || !objects_match(raters, key, mentioned, &found, error))
        return false;
    if (found == 0 && mentioned->list.count)
        return fail(error, "%s has none of the raters, such as \"%s\"; head their column rater", join->raters.name,
                    mentioned->list.items[0]);
    for (const Record *row = table->rows; row && row < table->rows + table->count; row++) {
        const Record *first = objects_find(raters, record_text(row, raters->keying.column));
        for (Column column = raters->listing.has_row_names; first && column < header_count(table->header); column++)
            if (strcmp(record_text(row, column), record_text(first, column)) != 0)
                return fail_at(row, error, "the rater is also on line %zu, with another %s", first->line,
                               header_name(table->header, column));
    }
    for (size_t i = 0; i < mentioned->list.count; i++)
        if (!objects_find(raters, mentioned->list.items[i])) {
            note(warnings, "%s lacks %zu of the raters, such as \"%s\", so their traits are empty", join->raters.name,
                 mentioned->list.count - found, mentioned->list.items[i]);
            break;
        }
    return true;
}

bool answer_columns_add_traits(const AnswerColumns *columns, Listing *listing, const Join *join, const Notes *warnings,
                               Error *error)
{
    Objects raters = {0};
    Names mentioned = {0};
    Table *table = &listing->table;
    bool ok = answer_columns_need_rater(columns, listing, "--raters needs it; --rater names another", error);
    for (size_t i = 0, number; ok && i < table->count; i++)
        ok = names_add(&mentioned, record_text(&table->rows[i], columns->rater), &number, error);
    ok = ok && index_raters(&raters, join, &mentioned, warnings, error);
    const Header *header = raters.listing.table.header;
    for (Column from = raters.listing.has_row_names, to; ok && from < header_count(header); from++) {
        if (from == raters.keying.column)
            continue;
        ok = listing_warn_of_spellings(&raters.listing, from, warnings, error) &&
             listing_add_column(listing, "rater_", header_name(header, from), &to, error);
        for (Record *row = table->rows; ok && row && row < table->rows + table->count; row++) {
            const Record *rater = objects_find(&raters, record_text(row, columns->rater));
            record_set(row, to, rater ? record_text(rater, from) : "");
        }
    }
    names_free(&mentioned);
    objects_free(&raters);
    return ok;
}
