/* The form with a row for each answer: a, b and choice. */
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "rank/forms.h"

typedef struct {
    const Join *join;
    const TextList *codes;
    Listing *listing;
    Column sides[2], choice, rater;
    Names excluded, mentioned;
    Choice *choices; /* [row]; CHOICE_UNANSWERED for every row that is left out */
    size_t counts[CHOICE_UNKNOWN], dropped, mirrored;
} Answers;

static bool read_excluded(Answers *answers, const Notes *notes, Error *error)
{
    Listing listing = {0};
    Column column = NO_COLUMN;
    const char *rater = answers->join->rater ? answers->join->rater : "rater";
    answers->rater = header_find(answers->listing->table.header, rater);
    bool ok = (answers->rater != NO_COLUMN ||
               header_need(answers->listing->table.header, "rater", "--exclude needs it", &answers->rater, error)) &&
              listing_trim(answers->listing, answers->rater, error) &&
              listing_read(&listing, &answers->join->exclude, notes, error) &&
              ((column = header_find(listing.table.header, rater)) != NO_COLUMN ||
               header_need(listing.table.header, "rater", "it lists the raters to leave out", &column, error)) &&
              listing_trim(&listing, column, error);
    for (size_t row = 0, number; ok && row < listing.table.count; row++)
        ok = names_add(&answers->excluded, record_text(&listing.table.rows[row], column), &number, error);
    listing_free(&listing);
    return ok;
}

static bool read_answer(Answers *answers, const Record *row, Choice *kept, Error *error)
{
    Choice choice;
    *kept = CHOICE_UNANSWERED;
    if (answers->join->exclude.name && names_find(&answers->excluded, record_text(row, answers->rater)) != NO_NAME) {
        answers->dropped++;
        return true;
    }
    if (!choice_read(answers->codes, row, answers->choice, &choice, error))
        return false;
    for (size_t side = 0, number; choice != CHOICE_UNANSWERED && side < 2; side++) {
        if (!record_has(row, answers->sides[side]))
            return fail_at(row, error, "%s is empty", side ? "b" : "a");
        if (!names_add(&answers->mentioned, record_text(row, answers->sides[side]), &number, error))
            return false;
    }
    if (choice != CHOICE_UNANSWERED &&
        !strcmp(record_text(row, answers->sides[0]), record_text(row, answers->sides[1])))
        answers->mirrored++;
    else
        answers->counts[ *kept = choice]++;
    return true;
}

static bool read_answers(Answers *answers, const Notes *notes, Error *error)
{
    const Table *table = &answers->listing->table;
    const char *hint = "answers have a, b and choice; reccat --rename gives columns other names";
    bool ok = header_need(table->header, "a", hint, &answers->sides[0], error) &&
              header_need(table->header, "b", hint, &answers->sides[1], error) &&
              header_need(table->header, "choice", hint, &answers->choice, error) &&
              listing_trim(answers->listing, answers->sides[0], error) &&
              listing_trim(answers->listing, answers->sides[1], error) &&
              (!answers->join->exclude.name || read_excluded(answers, notes, error)) &&
              (answers->choices = NEW(Choice, table->count, error));
    for (size_t row = 0; ok && row < table->count; row++)
        ok = read_answer(answers, &table->rows[row], &answers->choices[row], error);
    return ok;
}

static bool read_objects(const Answers *answers, Objects *objects, const Notes *notes, Error *error)
{
    const Join *join = answers->join;
    const Table *table = &answers->listing->table;
    size_t found;
    if (!listing_read_either(&objects->listing, &join->objects, notes, error) ||
        (objects->listing.headless && !listing_name_columns(&objects->listing, "id", NULL, error)) ||
        !objects_match(objects, join->key, &answers->mentioned, &found, error))
        return false;
    objects_announce(objects, join->key, notes);
    for (size_t row = 0; row < table->count; row++)
        for (size_t side = 0; answers->choices[row] != CHOICE_UNANSWERED && side < 2; side++)
            if (!objects_need(objects, record_text(&table->rows[row], answers->sides[side]), &table->rows[row], error))
                return false;
    return objects_choose_features(objects, &join->features, NULL, 0, error);
}

static bool write_answers(const Answers *answers, const Objects *objects, const Tool *tool, Error *error)
{
    static const char *const names[] = {"a", "b", "both", "neither"};
    Table *table = &answers->listing->table;
    Joiner joiner;
    long queries = 0;
    bool ok = joiner_open(&joiner, tool, objects, table->header, error);
    for (size_t i = 0; ok && i < table->count; i++) {
        Choice choice = answers->choices[i];
        if (choice == CHOICE_UNANSWERED)
            continue;
        char query[NUMBER_SIZE];
        format_integer(query, ++queries);
        Record *row = &table->rows[i];
        record_set(row, answers->choice, names[choice]);
        for (Choice side = CHOICE_A; ok && side <= CHOICE_B; side++) {
            const char *id = record_text(row, answers->sides[side]);
            Shown shown = {query,
                           id,
                           names[side],
                           choice == side || choice == CHOICE_BOTH,
                           objects ? objects_find(objects, id) : NULL,
                           row};
            ok = buffer_check(&row->text, error) && joiner_put(&joiner, shown, error);
        }
    }
    return joiner_close(&joiner, ok, error);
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
    if (answers->excluded.list.count)
        note(answers->dropped ? &tool->summary : &tool->warnings, "left out %zu answers of the %zu raters in %s",
             answers->dropped, answers->excluded.list.count, answers->join->exclude.name);
}

bool join_answers(const Join *join, Listing *listing, const TextList *codes, const Tool *tool, Error *error)
{
    Answers answers = {.join = join, .codes = codes, .listing = listing};
    Objects objects = {0};
    bool ok = read_answers(&answers, &tool->warnings, error) &&
              (!join->objects.name || read_objects(&answers, &objects, &tool->warnings, error)) &&
              write_answers(&answers, join->objects.name ? &objects : NULL, tool, error);
    if (ok)
        summarise(&answers, tool);
    objects_free(&objects);
    names_free(&answers.excluded);
    names_free(&answers.mentioned);
    free(answers.choices);
    return ok;
}
