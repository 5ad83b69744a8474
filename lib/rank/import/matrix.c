/* A square table of wins: each cell says how often the object of its row beat that of its column. */
#include "base/lookalike.h"
#include "base/memory.h"
#include "rank/import/forms.h"
#include "rank/study.h"

enum { SAMPLE_ROWS = 9 };

typedef struct {
    Listing listing;
    Header objects; /* in the order of the columns, and found in any letter case */
    size_t *rows;   /* [object]: its row in the listing */
} WinMatrix;

static bool is_total(const char *label)
{
    return text_choice("total|totals|grand total|sum|all", label) >= 0;
}

/* R's write.table leaves out the corner, so the first heading may be an object's. */
static bool read_headings(WinMatrix *matrix, const Record *top, size_t rows, Error *error)
{
    size_t end = top->count - is_total(record_text(top, top->count - 1));
    if (end != rows && end != rows + 1)
        return fail_at(top, error, "a matrix of wins is square, but this has %zu rows under %zu headings", rows, end);
    for (Column cell = end - rows; cell < end; cell++) {
        const char *name = record_text(top, cell);
        if (!*name || header_find(&matrix->objects, name) != NO_COLUMN)
            return fail_at(top, error, "heading %zu, \"%s\", must name an object of its own", cell + 1, name);
        if (!header_add(&matrix->objects, name, NULL, error))
            return record_blame(top, error);
    }
    return true;
}

/* A last row or column of totals is left out. */
static bool read_matrix(WinMatrix *matrix, const Source *source, const Notes *notes, Error *error)
{
    const Table *table = &matrix->listing.table;
    if (!listing_read_rows(&matrix->listing, source, notes, error) ||
        !listing_trim(&matrix->listing, EVERY_COLUMN, error))
        return false;
    const Record *top = table->rows;
    size_t size = table->count - 1 - (table->count > 1 && is_total(record_text(&top[table->count - 1], 0)));
    size_t width = size + 1 + is_total(record_text(top, top->count - 1));
    if (!read_headings(matrix, top, size, error) || !(matrix->rows = NEW(size_t, size, error)))
        return false;
    for (size_t i = 1; i <= size; i++) {
        const Record *row = &table->rows[i];
        Column object = header_find(&matrix->objects, record_text(row, 0));
        const char *alike =
            object == NO_COLUMN ? lookalike_find(&matrix->objects.names.list, record_text(row, 0)) : NULL;
        if (alike)
            return fail_at(row, error, "\"%s\" heads no column, but \"%s\" does%s", record_text(row, 0), alike,
                           lookalike_remark(record_text(row, 0), alike));
        if (object == NO_COLUMN || matrix->rows[object])
            return fail_at(row, error, "\"%s\" %s; in a matrix of wins each object has a row and a column",
                           record_text(row, 0), object == NO_COLUMN ? "heads no column" : "has two rows");
        if (row->count > width)
            return fail_at(row, error, "the row has %zu cells after its name, but there are %zu objects",
                           row->count - 1, size);
        matrix->rows[object] = i;
    }
    if (size + 1 < table->count || width > size + 1)
        note(notes, "%s: left out the totals", source->name);
    return true;
}

static void matrix_free(WinMatrix *matrix)
{
    listing_free(&matrix->listing);
    header_free(&matrix->objects);
    free(matrix->rows);
}

/* Most of the first rows must start with a heading, and go on with numbers. The test is loose, so that a faulty matrix
 * is reported as that. A number in the corner would start one of PLT's rankings, and "id" a table of objects. */
bool looks_like_matrix(const Source *source)
{
    Listing start;
    size_t labels = 0, numbers = 0, cells = 0;
    bool ok = listing_peek(&start, source, SAMPLE_ROWS) && start.table.count > 2;
    const Record *top = start.table.rows;
    ok = ok && !cell_is_number(record_text(top, 0)) && !text_same(record_text(top, 0), "id");
    for (size_t i = 1; ok && i < start.table.count; i++) {
        const Record *row = &top[i];
        bool heads = false;
        for (Column column = 0; record_has(row, 0) && column < top->count; column++)
            heads |= text_same(record_text(top, column), record_text(row, 0));
        labels += heads;
        for (Column column = 1; column < row->count; column++, cells++)
            numbers += cell_is_number(record_text(row, column)) || cell_is_missing(record_text(row, column));
    }
    /* Unnamed features and rows, as pandas numbers them, match by chance; only a square of those is a matrix. */
    bool numbered = ok && cell_is_number(record_text(&top[1], 0));
    ok = ok && labels >= 2 && 2 * labels >= start.table.count - 1 && 2 * numbers > cells;
    listing_free(&start);
    WinMatrix matrix = {0};
    Error ignored;
    ok = ok && (!numbered || read_matrix(&matrix, source, NULL, &ignored));
    matrix_free(&matrix);
    return ok;
}

/* A row for each cell, so that a fault in it is blamed on its own line. */
static bool add_cell(const WinMatrix *matrix, size_t winner, size_t loser, Listing *answers, Error *error)
{
    const Record *from = &matrix->listing.table.rows[matrix->rows[winner]];
    const char *wins = record_text(from, loser + 1), *name = header_name(&matrix->objects, loser);
    long count = 0;
    if (!cell_is_missing(wins) && !(parse_integer(wins, &count) && count >= 0))
        return fail_at(from, error, "the wins over \"%s\" are \"%s\", which is no whole number", name, wins);
    if (count == 0)
        return true;
    Record *row = listing_add_row(answers, error);
    if (!row)
        return false;
    record_reset(row, &answers->made);
    row->source = from->source;
    row->line = from->line;
    const char *const cells[] = {header_name(&matrix->objects, winner), name, wins};
    for (Column column = 0; column < COUNT_OF(cells); column++)
        record_set(row, column, cells[column]);
    return buffer_check(&row->text, error);
}

bool join_matrix(const Join *join, const Tool *tool, Error *error)
{
    static const char *const names[] = {"winner", "loser", "count"};
    WinMatrix matrix = {0};
    Listing answers = {.name = join->inputs[0].name};
    Join counted = *join;
    counted.count = names[2];
    answers.table.header = &answers.made;
    bool ok = read_matrix(&matrix, join->inputs, &tool->warnings, error);
    for (size_t i = 0; ok && i < COUNT_OF(names); i++)
        ok = header_add(&answers.made, names[i], NULL, error);
    for (size_t winner = 0; ok && winner < header_count(&matrix.objects); winner++)
        for (size_t loser = 0; ok && loser < header_count(&matrix.objects); loser++)
            ok = winner == loser || add_cell(&matrix, winner, loser, &answers, error);
    if (ok && join->form == FORM_AUTO)
        note(&tool->warnings, "%s: each cell is taken as the wins of its row over its column (--form matrix)",
             answers.name);
    ok = ok && join_answers(&counted, &answers, false, tool, error);
    listing_free(&answers);
    matrix_free(&matrix);
    return ok;
}
