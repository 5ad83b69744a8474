/* The forms with a row for each pair: two objects, and a choice, a winner or numbers of wins. */
#include <math.h>
#include <string.h>

#include "base/lookalike.h"
#include "base/memory.h"
#include "rank/import/answer_columns.h"
#include "rank/study.h"

typedef struct {
    uint32_t of[CHOICE_UNANSWERED];
} ChoiceCounts;

typedef struct {
    const Join *join;
    Listing *listing;
    AnswerColumns columns;
    ChoiceDecoder decoder;
    Names excluded, met; /* raters by their plain names: those to leave out, and those of them who answered */
    Names mentioned;
    ChoiceCounts *rows; /* all 0 for a row that is left out */
    size_t counts[CHOICE_UNKNOWN], dropped, mirrored;
} Answers;

static bool read_excluded(Answers *answers, const Notes *notes, Error *error)
{
    Listing listing = {0};
    Column column = NO_COLUMN;
    const char *rater = answers->join->rater ? answers->join->rater : "rater";
    bool ok = answer_columns_need_rater(&answers->columns, answers->listing, "--exclude needs it", error) &&
              listing_read(&listing, &answers->join->exclude, notes, error) &&
              ((column = header_find(listing.table.header, rater)) != NO_COLUMN ||
               header_need(listing.table.header, "rater", "it lists the raters to leave out", &column, error)) &&
              listing_trim(&listing, column, error);
    for (size_t i = 0, number; ok && i < listing.table.count; i++) {
        const Record *row = &listing.table.rows[i];
        char plain[NUMBER_SIZE];
        ok = (record_has(row, column) || fail_at(row, error, "%s is empty", header_name(row->header, column))) &&
             names_add(&answers->excluded, plain_name(record_text(row, column), plain), &number, error);
    }
    listing_free(&listing);
    return ok;
}

static PairShown pair_of(const Answers *answers, const Record *row)
{
    return (PairShown){record_text(row, answers->columns.sides[0]), record_text(row, answers->columns.sides[1])};
}

static bool is_mirrored(PairShown pair)
{
    char a[NUMBER_SIZE], b[NUMBER_SIZE];
    return strcmp(plain_name(pair.a, a), plain_name(pair.b, b)) == 0;
}

static size_t total_of(ChoiceCounts counts)
{
    return (size_t)counts.of[CHOICE_A] + counts.of[CHOICE_B] + counts.of[CHOICE_BOTH] + counts.of[CHOICE_NEITHER];
}

static bool read_count(const Record *row, Column column, uint32_t *count, Error *error)
{
    long value = 1;
    double half;
    if (parse_real(record_text(row, column), &half) && half != floor(half))
        return fail_at(row, error, "%s is %s, but a count is whole; --wins takes the ties as a third column",
                       header_name(row->header, column), record_text(row, column));
    bool ok = column == NO_COLUMN || record_integer(row, column, 0, STUDY_MAX_RECORDS / 2, &value, error);
    *count = (uint32_t)value;
    return ok;
}

/* *answered is false where the row has no choice, or no numbers of wins. */
static bool read_counts(const Answers *answers, const Record *row, ChoiceCounts *counts, bool *answered, Error *error)
{
    const AnswerColumns *columns = &answers->columns;
    if (columns->wins[0] != NO_COLUMN) {
        *answered = !cell_is_missing(record_text(row, columns->wins[0])) ||
                    !cell_is_missing(record_text(row, columns->wins[1]));
        for (size_t i = 0; *answered && i < COUNT_OF(columns->wins); i++)
            if (columns->wins[i] != NO_COLUMN && !read_count(row, columns->wins[i], &counts->of[i], error))
                return false;
        return true;
    }
    Choice choice = CHOICE_A; /* the winner comes first */
    if (columns->choice != NO_COLUMN &&
        !choice_read(&answers->decoder, row, columns->choice, pair_of(answers, row), &choice, error))
        return false;
    *answered = choice != CHOICE_UNANSWERED;
    return !*answered || read_count(row, columns->count, &counts->of[choice], error);
}

static bool read_answer(Answers *answers, const Record *row, ChoiceCounts *kept, Error *error)
{
    char plain[NUMBER_SIZE];
    const char *rater = plain_name(record_text(row, answers->columns.rater), plain);
    if (names_find(&answers->excluded, rater) != NO_NAME) {
        answers->dropped++;
        return names_add(&answers->met, rater, &(size_t){0}, error);
    }
    ChoiceCounts counts = {0};
    bool answered;
    if (!read_counts(answers, row, &counts, &answered, error))
        return false;
    answers->counts[CHOICE_UNANSWERED] += !answered;
    for (size_t side = 0, number; total_of(counts) && side < 2; side++) {
        Column column = answers->columns.sides[side];
        if (!record_has(row, column))
            return fail_at(row, error, "%s is empty", header_name(row->header, column));
        if (!names_add(&answers->mentioned, record_text(row, column), &number, error))
            return false;
    }
    if (is_mirrored(pair_of(answers, row)))
        answers->mirrored += total_of(counts);
    else
        *kept = counts;
    size_t total = 0;
    for (size_t choice = 0; choice < CHOICE_UNANSWERED; choice++)
        total += answers->counts[choice] += kept->of[choice];
    return total <= answers->join->most_answers ||
           fail_at(row, error, "more than %zu answers", answers->join->most_answers);
}

static bool read_answers(Answers *answers, bool decoded, const Notes *notes, Error *error)
{
    const Join *join = answers->join;
    const Table *table = &answers->listing->table;
    bool ok = answer_columns_find(&answers->columns, answers->listing, join, decoded, notes, error) &&
              (decoded || choice_decoder_start(&answers->decoder, &join->choices, error)) &&
              (!join->exclude.name || read_excluded(answers, notes, error)) &&
              (answers->rows = NEW(ChoiceCounts, table->count, error));
    if (ok && !decoded && answers->columns.choice != NO_COLUMN) {
        for (const Record *row = table->rows; row && row < table->rows + table->count; row++)
            choice_observe(&answers->decoder, record_text(row, answers->columns.choice), pair_of(answers, row));
        choice_settle(&answers->decoder, join->choice_is, answers->listing->name, notes);
    }
    for (size_t row = 0; ok && row < table->count; row++)
        ok = read_answer(answers, &table->rows[row], &answers->rows[row], error);
    return ok &&
           (!join->raters.name || answer_columns_add_traits(&answers->columns, answers->listing, join, notes, error));
}

static bool read_objects(const Answers *answers, Objects *objects, const Notes *notes, Error *error)
{
    const Table *table = &answers->listing->table;
    if (!join_read_objects(answers->join, objects, &answers->mentioned, notes, error))
        return false;
    for (const Record *row = table->rows; row && row < table->rows + table->count; row++)
        for (size_t side = 0; total_of(answers->rows[row - table->rows]) && side < 2; side++)
            if (!objects_need(objects, record_text(row, answers->columns.sides[side]), row, error))
                return false;
    return objects_choose_features(objects, &answers->join->features, NULL, 0, notes, error);
}

/* With no table of objects to refuse it, a name that is spelt another way would silently be another object. */
static bool warn_of_spellings(const Answers *answers, const Notes *warnings, Error *error)
{
    const TextList *ids = &answers->mentioned.list;
    return (answers->join->objects.name ||
            lookalike_warn(ids, ids, answers->listing->name, "objects", warnings, error)) &&
           listing_warn_of_spellings(answers->listing, answers->columns.rater, warnings, error);
}

/* pandas writes 3 as 3.0 in a column that has a gap, so one object may go by both names. */
static const char *usual_name(const Answers *answers, const char *name, char plain[NUMBER_SIZE])
{
    return plain_name(name, plain) == plain && names_find(&answers->mentioned, plain) != NO_NAME ? plain : name;
}

static bool write_answer(const Answers *answers, Joiner *joiner, const Record *row, Choice choice, long number,
                         Error *error)
{
    char query[NUMBER_SIZE], plain[NUMBER_SIZE];
    format_integer(query, number);
    for (Choice side = CHOICE_A; side <= CHOICE_B; side++) {
        const char *id = record_text(row, answers->columns.sides[side]);
        Shown shown = {
            .query = query,
            .id = usual_name(answers, id, plain),
            .side = answers->columns.has_sides ? choice_name(side) : NULL,
            .rating = choice == side || choice == CHOICE_BOTH,
            .object = joiner->objects ? objects_find(joiner->objects, id) : NULL,
            .extra = row,
        };
        if (!joiner_put(joiner, shown, error))
            return false;
    }
    return true;
}

static bool write_answers(const Answers *answers, const Objects *objects, const Tool *tool, Error *error)
{
    Table *table = &answers->listing->table;
    Joiner joiner;
    long queries = 0;
    bool ok = joiner_open(&joiner, tool, objects, table->header, error);
    for (size_t i = 0; ok && i < table->count; i++)
        for (Choice choice = CHOICE_A; ok && choice < CHOICE_UNANSWERED; choice++) {
            Record *row = &table->rows[i];
            uint32_t count = answers->rows[i].of[choice];
            if (count)
                record_set(row, answers->columns.plain_choice, choice_name(choice));
            for (ok = buffer_check(&row->text, error); ok && count > 0; count--)
                ok = write_answer(answers, &joiner, row, choice, ++queries, error);
        }
    return joiner_close(&joiner, ok, error);
}

/* A misspelt name would leave its rater's answers in. */
static void report_excluded(const Answers *answers, const Tool *tool)
{
    const TextList *listed = &answers->excluded.list;
    const char *file = answers->join->exclude.name;
    size_t met = answers->met.list.count, first = 0;
    if (met)
        note(&tool->summary, "left out %zu answers of %zu raters in %s", answers->dropped, met, file);
    while (first < listed->count && names_find(&answers->met, listed->items[first]) != NO_NAME)
        first++;
    if (first < listed->count)
        note(&tool->warnings, "%s: there are no answers to leave out for %zu of its raters, such as \"%s\"", file,
             listed->count - met, listed->items[first]);
}

static void summarise(const Answers *answers, const Tool *tool)
{
    const size_t *counts = answers->counts;
    size_t clear = counts[CHOICE_A] + counts[CHOICE_B], ties = counts[CHOICE_BOTH] + counts[CHOICE_NEITHER];
    note(&tool->summary, "%zu answers: %zu clear and %zu tied", clear + ties, clear, ties);
    if (counts[CHOICE_UNANSWERED])
        note(&tool->summary, "left out %zu unanswered", counts[CHOICE_UNANSWERED]);
    if (answers->mirrored)
        note(&tool->warnings, "left out %zu answers that compare an object with itself", answers->mirrored);
    if (answers->dropped && clear + ties == 0)
        note(&tool->warnings, "%s lists every rater; choose some, as with reccat --where suspect=1",
             answers->join->exclude.name);
    report_excluded(answers, tool);
}

bool join_answers(const Join *join, Listing *listing, bool decoded, const Tool *tool, Error *error)
{
    Answers answers = {.join = join, .listing = listing};
    Objects objects = {0};
    bool ok = read_answers(&answers, decoded, &tool->warnings, error) &&
              (!join->objects.name || read_objects(&answers, &objects, &tool->warnings, error)) &&
              warn_of_spellings(&answers, &tool->warnings, error) &&
              write_answers(&answers, join->objects.name ? &objects : NULL, tool, error);
    if (ok)
        summarise(&answers, tool);
    objects_free(&objects);
    names_free(&answers.excluded);
    names_free(&answers.met);
    names_free(&answers.mentioned);
    text_list_free(&answers.decoder.codes);
    free(answers.rows);
    return ok;
}
