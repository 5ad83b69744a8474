#include "rank/study.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/lookalike.h"
#include "base/memory.h"
#include "base/number.h"

/* The tools need several times a study's own memory for its pairs, and a name costs about this much. */
enum { ROOM_SHARE = 8, NAME_BYTES = 64 };

typedef struct {
    RankStudy *study;
    Column query, id, rating, side, feature_set, labels[LABELS_MAX];
    Column *features, *texts;
    size_t *first_lines; /* [object] */
    size_t value_capacity, showing_capacity, line_capacity;
    size_t room; /* bytes for the study */
} Reading;

static bool feature_fits(const char *pattern, const char *name)
{
    const char *bare = text_after(name, "x_");
    return text_matches(pattern, name) || (bare && text_matches(pattern, bare));
}

bool features_choose(const Names *names, const TextList *patterns, const char *option, bool *chosen, Error *error)
{
    for (size_t p = 0; p < patterns->count; p++) {
        bool found = false;
        for (size_t i = 0; i < names->list.count; i++)
            if (feature_fits(patterns->items[p], names->list.items[i]))
                found = chosen[i] = true;
        if (!found)
            return fail(error, "%s names \"%s\", but there is no such feature", option, patterns->items[p]);
    }
    return true;
}

bool feature_read(const Record *record, Column column, double *value, Error *error)
{
    return record_real_in(record, column, -FEATURE_MAX, FEATURE_MAX, value, error);
}

bool cell_is_missing(const char *text)
{
    return !*text || text_choice("NA|N/A|#N/A|NaN|null|?|-", text) >= 0;
}

Column column_or_objects(const Header *header, const char *name)
{
    Column column = header_find(header, name);
    if (column != NO_COLUMN)
        return column;
    char prefixed[256];
    snprintf(prefixed, sizeof prefixed, "object_%s", name);
    return header_find(header, prefixed);
}

static bool find_features(Reading *reading, const Header *header, const TextList *patterns, Error *error)
{
    RankStudy *study = reading->study;
    Names offered = {0};
    size_t number;
    bool *chosen = NEW(bool, header_count(header), error);
    bool ok = chosen && (reading->features = NEW(Column, header_count(header), error));
    for (Column column = 0; ok && column < header_count(header); column++)
        if (text_after(header_name(header, column), "x_"))
            ok = names_add(&offered, header_name(header, column), &number, error);
    if (ok && offered.list.count == 0)
        ok = fail(error, "%s:%zu: there are no x_* columns; rankjoin --objects adds them", study->source, header->line);
    ok = ok && features_choose(&offered, patterns, "--features", chosen, error);
    for (size_t i = 0; ok && i < offered.list.count; i++)
        if ((chosen[i] || patterns->count == 0) &&
            (ok = names_add(&study->features, offered.list.items[i], &number, error)))
            reading->features[number] = header_find(header, offered.list.items[i]);
    names_free(&offered);
    free(chosen);
    return ok;
}

static bool find_text_columns(Reading *reading, const Header *header, TextColumns wanted, Error *error)
{
    RankStudy *study = reading->study;
    if (!(study->columns = NEW(ObjectColumn, header_count(header), error)) ||
        !(reading->texts = NEW(Column, header_count(header), error)))
        return false;
    for (Column column = 0; wanted != TEXT_NONE && column < header_count(header); column++) {
        const char *name = header_name(header, column);
        if (text_choice("query|id|rating|side", name) >= 0 || (wanted == TEXT_LABELS && text_after(name, "x_")))
            continue;
        reading->texts[study->column_count] = column;
        if (!(study->columns[study->column_count++].name = copy_text(name, error)))
            return false;
    }
    return true;
}

static bool find_columns(Reading *reading, const Header *header, const StudyRequest *request, Error *error)
{
    const char *hint = "rankjoin makes rank records";
    if (!header_need(header, "query", hint, &reading->query, error) ||
        !header_need(header, "rating", hint, &reading->rating, error))
        return false;
    reading->id = header_find(header, "id");
    reading->side = header_find(header, "side");
    reading->feature_set = column_or_objects(header, "feature_set");
    for (size_t i = 0; i < LABELS_MAX; i++) {
        const char *name = request->labels[i];
        reading->labels[i] = name ? column_or_objects(header, name) : NO_COLUMN;
        if (name && reading->labels[i] == NO_COLUMN && !request->optional[i])
            return header_need(header, name, NULL, &reading->labels[i], error);
    }
    return find_text_columns(reading, header, request->text, error) &&
           (!request->features || find_features(reading, header, request->features, error));
}

bool number_of_name(Names *names, const char *name, uint32_t *number, Error *error)
{
    size_t wide = 0;
    bool ok = names_add(names, name, &wide, error);
    *number = (uint32_t)wide;
    return ok;
}

static bool same_cell(const char *a, const char *b)
{
    double x, y;
    return strcmp(a, b) == 0 || (parse_real(a, &x) && parse_real(b, &y) && x == y);
}

static bool read_texts(Reading *reading, const Record *record, size_t object, bool is_new, Error *error)
{
    RankStudy *study = reading->study;
    for (size_t i = 0; i < study->column_count; i++) {
        ObjectColumn *column = &study->columns[i];
        const char *text = record_text(record, reading->texts[i]);
        if (column->conflict)
            continue;
        if (!is_new)
            column->conflict = same_cell(text, column->values.list.items[column->of[object]]) ? 0 : record->line;
        else if (!GROW(column->of, column->capacity, object + 1, error) ||
                 !number_of_name(&column->values, text, &column->of[object], error))
            return false;
    }
    return true;
}

/* Without an id column, each record is an object of its own. */
static bool read_object(Reading *reading, const Record *record, uint32_t *object, Error *error)
{
    RankStudy *study = reading->study;
    size_t known = study_objects(study), width = study_features(study);
    char place[NUMBER_SIZE];
    if (reading->id == NO_COLUMN)
        format_integer(place, (long)study->showing_count + 1);
    const char *id = reading->id == NO_COLUMN ? place : record_text(record, reading->id);
    if (!*id)
        return fail_at(record, error, "id is empty");
    if (!number_of_name(&study->objects, id, object, error) ||
        !GROW(study->values, reading->value_capacity, (known + 1) * width + 1, error) ||
        !GROW(reading->first_lines, reading->line_capacity, known + 1, error))
        return false;
    if (*object == known)
        reading->first_lines[known] = record->line;
    double *values = study->values + *object * width;
    for (size_t feature = 0; feature < width; feature++) {
        double value;
        if (!feature_read(record, reading->features[feature], &value, error))
            return false;
        if (*object < known && value != values[feature])
            return fail_at(record, error, "\"%s\" has another %s than on line %zu; give each object an id of its own",
                           id, study->features.list.items[feature], reading->first_lines[*object]);
        values[feature] = value;
    }
    return read_texts(reading, record, *object, *object == known, error);
}

static bool read_feature_set(Reading *reading, const Record *record, Error *error)
{
    RankStudy *study = reading->study;
    const char *name = record_text(record, reading->feature_set);
    if (!*name || study_features(study) == 0)
        return true;
    if (!study->feature_set)
        return (study->feature_set = copy_text(name, error)) != NULL;
    return strcmp(name, study->feature_set) == 0 ||
           fail_at(record, error, "feature_set is \"%s\", but earlier records have \"%s\"", name, study->feature_set);
}

static bool check_size(const Reading *reading, const Record *record, Error *error)
{
    const RankStudy *study = reading->study;
    size_t bytes =
        study->showing_count * sizeof(Showing) + study->queries.list.count * NAME_BYTES +
        study_objects(study) * (NAME_BYTES + study_features(study) * sizeof(double) + study->column_count * NAME_BYTES);
    if (study->showing_count == STUDY_MAX_RECORDS)
        return fail_at(record, error, "more than %d records", STUDY_MAX_RECORDS);
    return bytes <= reading->room ||
           fail_at(record, error, "the study takes more than %zu MiB, which is the limit for the memory at hand",
                   reading->room >> 20);
}

/* A record mostly has the query and the rater of the one before, which spares a search among millions. */
static bool number_like_last(Names *names, const char *name, uint32_t last, uint32_t *number, Error *error)
{
    *number = last;
    return (last < names->list.count && strcmp(names->list.items[last], name) == 0) ||
           number_of_name(names, name, number, error);
}

static bool read_showing(void *context, const Record *record, Error *error)
{
    Reading *reading = context;
    RankStudy *study = reading->study;
    if (!check_size(reading, record, error))
        return false;
    if (!record_has(record, reading->query))
        return fail_at(record, error, "query is empty");
    int side = text_choice("a|b", record_text(record, reading->side));
    Showing showing = {.line = record->line, .side = "\0ab"[side + 1]};
    Showing last = study->showing_count ? study->showings[study->showing_count - 1] : showing;
    if (!record_real(record, reading->rating, &showing.rating, error) ||
        !number_like_last(&study->queries, record_text(record, reading->query), last.query, &showing.query, error) ||
        !read_object(reading, record, &showing.object, error) || !read_feature_set(reading, record, error) ||
        !GROW(study->showings, reading->showing_capacity, study->showing_count + 1, error))
        return false;
    for (size_t i = 0; i < LABELS_MAX; i++)
        if (reading->labels[i] != NO_COLUMN &&
            !number_like_last(&study->labels[i], record_text(record, reading->labels[i]), last.labels[i],
                              &showing.labels[i], error))
            return false;
    study->showings[study->showing_count++] = showing;
    return true;
}

static int compare_showings(const void *left, const void *right)
{
    const Showing *a = left, *b = right;
    if (a->query != b->query)
        return a->query < b->query ? -1 : 1;
    if (a->rating != b->rating)
        return a->rating > b->rating ? -1 : 1;
    return (a->object > b->object) - (a->object < b->object);
}

/* The records of a query are nearly always adjacent, and then each query is sorted alone. */
static void sort_showings(RankStudy *study)
{
    Showing *showings = study->showings;
    size_t count = study->showing_count, grouped = 1;
    while (grouped < count && showings[grouped - 1].query <= showings[grouped].query)
        grouped++;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && (grouped < count || showings[end].query == showings[first].query))
            end++;
        qsort(showings + first, end - first, sizeof(Showing), compare_showings);
    }
}

/* Two outputs of rankjoin both number their queries from 1, so that cat would merge strangers. */
static bool check_queries(const RankStudy *study, Error *error)
{
    size_t objects = study_objects(study);
    const Showing **last = NEW(const Showing *, objects + 2, error); /* by object, then by side */
    bool ok = last != NULL;
    for (size_t i = 0; ok && i < study->showing_count; i++) {
        const Showing *showing = &study->showings[i];
        size_t places[] = {showing->object, objects + (showing->side == 'b')};
        for (size_t p = 0; ok && p < (showing->side ? 2U : 1U); p++) {
            const Showing *earlier = last[places[p]];
            if (earlier && earlier->query == showing->query)
                ok = fail(error, "%s:%zu: query \"%s\" has the same %s on line %zu; give each answer its own query",
                          study->source, showing->line, study->queries.list.items[showing->query], p ? "side" : "id",
                          earlier->line);
            last[places[p]] = showing;
        }
    }
    free(last);
    return ok;
}

/* A slip in one record's query leaves two halves of a pair, which say nothing. */
static void warn_of_halves(const RankStudy *study, const Notes *warnings)
{
    const Showing *showings = study->showings, *first = NULL;
    size_t count = study->showing_count, halves = 0;
    for (size_t i = 0; i < count; i++)
        if (showings[i].side && (i == 0 || showings[i - 1].query != showings[i].query) &&
            (i + 1 == count || showings[i + 1].query != showings[i].query) && halves++ == 0)
            first = &showings[i];
    if (first)
        note(warnings, "%s:%zu: query \"%.80s\" has only its side %c, so it compares nothing (%zu in all)",
             study->source, first->line, study->queries.list.items[first->query], first->side, halves);
}

bool rank_study_read(RankStudy *study, Reader *reader, const StudyRequest *request, Error *error)
{
    *study = (RankStudy){0};
    if (!reader)
        return false;
    const Header *header = reader_header(reader);
    Reading reading = {.study = study, .room = memory_limit() / ROOM_SHARE};
    bool ok = (study->source = copy_text(header->source ? header->source : "input", error)) &&
              find_columns(&reading, header, request, error) && reader_each(reader, read_showing, &reading, error);
    if (ok) {
        sort_showings(study);
        warn_of_halves(study, reader_notes(reader));
    }
    /* rankjoin, which always writes a column of sides, has looked at its own ids. */
    const TextList *ids = &study->objects.list;
    ok = ok && (reading.side != NO_COLUMN || reading.id == NO_COLUMN ||
                lookalike_warn(ids, ids, study->source, "objects", reader_notes(reader), error));
    free(reading.texts);
    free(reading.features);
    free(reading.first_lines);
    reader_close(reader);
    return ok && check_queries(study, error);
}

void rank_study_free(RankStudy *study)
{
    names_free(&study->features);
    names_free(&study->objects);
    names_free(&study->queries);
    for (size_t i = 0; i < LABELS_MAX; i++)
        names_free(&study->labels[i]);
    for (size_t i = 0; i < study->column_count; i++) {
        free(study->columns[i].name);
        names_free(&study->columns[i].values);
        free(study->columns[i].of);
    }
    free(study->columns);
    free(study->values);
    free(study->showings);
    free(study->source);
    free(study->feature_set);
    *study = (RankStudy){0};
}
