#include "matches/log.h"

#include <float.h>
#include <math.h>

#include "base/lookalike.h"
#include "base/memory.h"
#include "base/number.h"
#include "matches/log/participants.h"
#include "matches/log/result.h"

static const double COUNT_MAX = 1e12;
enum { WARNINGS_MAX = 5, PROGRESS_EVERY = 4096 };

typedef struct {
    MatchLog *log;
    const Tool *tool;
    LogLayout layout;
    ResultReader results;
    ParticipantList participants;
    bool *square_rows;        /* by column: whether its character's record has come */
    size_t *numbers, *others; /* by feature: how many records hold a number, and the first line that does not */
    size_t skipped, invalid, uncounted, blank, first_blank;
    Column valid; /* where a search's journal marks the matches that its engine refused to play */
    NewMatch match;
} LogReader;

/* With --skip-bad, turns the failure of a record into a warning. */
static bool skip(LogReader *reader, const Error *error)
{
    if (reader->layout.options->skip_bad && reader->skipped++ < WARNINGS_MAX)
        note(&reader->tool->warnings, "%s", error->message);
    return reader->layout.options->skip_bad;
}

/* A team's value is the sum of its members'. */
static bool read_feature(const char *text, double *sum)
{
    char member[64];
    for (*sum = 0;; text++) {
        size_t length = strcspn(text, "|");
        double value = 0;
        if (length >= sizeof member)
            return false;
        memcpy(member, text, length);
        member[length] = 0;
        if (!parse_real(member, &value))
            return false;
        *sum += value;
        text += length;
        if (!*text)
            return fabs(*sum) < FLT_MAX / 2;
    }
}

static void read_features(LogReader *reader, const Record *record)
{
    const LayoutColumns *columns = reader->layout.features;
    for (size_t i = 0; i < columns[0].count; i++) {
        double a = 0, b = 0;
        bool numeric = read_feature(record_text(record, columns[0].items[i]), &a) &&
                       read_feature(record_text(record, columns[1].items[i]), &b);
        reader->match.extras[i] = numeric ? (float)(a - b) : 0;
        if (!numeric && !reader->others[i])
            reader->others[i] = record->line;
        reader->numbers[i] += numeric;
    }
}

static bool add_certain(LogReader *reader, MatchResult result, double count, Error *error)
{
    reader->match.outcomes = result_certain(result);
    reader->match.count = count;
    return count == 0 || match_log_add(reader->log, &reader->match, error);
}

static bool read_count(const Record *record, Column column, double *count, Error *error)
{
    const char *text = record_text(record, column);
    return (parse_real(text, count) && *count >= 0 && *count <= COUNT_MAX && *count == floor(*count)) ||
           fail_at(record, error, "%s is \"%.60s\"; use a number of matches, which is whole and not negative",
                   header_name(record->header, column), text);
}

static bool read_wins(LogReader *reader, const Record *record, Error *error)
{
    static const MatchResult results[] = {RESULT_WIN, RESULT_LOSS, RESULT_DRAW};
    double counts[3] = {0};
    for (size_t i = 0; i < 3; i++)
        if ((i < 2 || record_has(record, reader->layout.wins[i])) &&
            !read_count(record, reader->layout.wins[i], &counts[i], error))
            return false;
    for (size_t i = 0; i < 3; i++)
        if (!add_certain(reader, results[i], counts[i], error))
            return false;
    return true;
}

static bool refuse_empty_side(const LogLayout *layout, const Record *record, int side, Error *error)
{
    if (layout->kind == LAYOUT_WIDE)
        return fail_at(record, error, "side %d has no one, as no column is %d", side + 1, side ? -1 : 1);
    return fail_at(record, error, "side %d has no one, as %s is empty", side + 1,
                   header_name(layout->header, layout->characters[side].items[0]));
}

static bool read_match(LogReader *reader, const Record *record, Error *error)
{
    LogLayout *layout = &reader->layout;
    NewMatch *match = &reader->match;
    if (reader->valid != NO_COLUMN && strcmp(record_text(record, reader->valid), "0") == 0) {
        reader->invalid++;
        return true;
    }
    for (int side = 0; side < 2; side++)
        if (!layout_read_side(layout, reader->log, record, side, &match->sides[side], error))
            return false;
    if (!match->sides[0].character_count && !match->sides[1].character_count) {
        reader->first_blank = reader->blank++ ? reader->first_blank : record->line;
        return true;
    }
    if (!match->sides[0].character_count || !match->sides[1].character_count)
        return refuse_empty_side(layout, record, match->sides[0].character_count > 0, error);
    if (!layout_read_group(layout, reader->log, record, &match->group, error))
        return false;
    read_features(reader, record);
    if (layout->wins[0] != NO_COLUMN)
        return read_wins(reader, record, error);
    match->count = 1;
    if (layout->count != NO_COLUMN && !record_has(record, layout->count) && !reader->uncounted++)
        note(&reader->tool->warnings, "%s:%zu: an empty %s is taken as one match", record->source, record->line,
             header_name(layout->header, layout->count));
    if (record_has(record, layout->count) && !read_count(record, layout->count, &match->count, error))
        return false;
    if (layout->winner_first)
        return add_certain(reader, RESULT_WIN, match->count, error);
    return result_read(&reader->results, reader->log, record, match, error) &&
           (match->count == 0 || match_log_add(reader->log, match, error));
}

static bool set_alone(LogReader *reader, int side, Column column, Error *error)
{
    const char *name = header_name(reader->layout.header, column);
    reader->match.sides[side].character_count = 1;
    return layout_add_character(&reader->layout, reader->log, name, strlen(name), reader->match.sides[side].characters,
                                error);
}

/* A cell counts the wins of its record's character over its column's. */
static bool read_square_row(LogReader *reader, const Record *record, Error *error)
{
    const Header *header = reader->layout.header;
    Column own = header_find(header, record_text(record, 0));
    if (own == NO_COLUMN || own == 0)
        return fail_at(record, error, "this looks like a square table of wins, but \"%.60s\" has no column",
                       record_text(record, 0));
    if (reader->square_rows[own])
        return fail_at(record, error, "\"%.60s\" has a second record in a square table of wins",
                       record_text(record, 0));
    reader->square_rows[own] = true;
    if (!layout_read_group(&reader->layout, reader->log, record, &reader->match.group, error) ||
        !set_alone(reader, 0, own, error))
        return false;
    for (Column column = 1; column < header_count(header); column++) {
        double wins = 0;
        bool blank = (column == own && text_choice("x|nan|n/a", record_text(record, column)) >= 0) ||
                     !record_has(record, column) || text_choice("-|na", record_text(record, column)) >= 0;
        if (!blank && (!read_count(record, column, &wins, error) || !set_alone(reader, 1, column, error) ||
                       !add_certain(reader, RESULT_WIN, wins, error)))
            return false;
    }
    return true;
}

static bool check_square(const LogReader *reader, Error *error)
{
    const Header *header = reader->layout.header;
    for (Column column = 1; column < header_count(header); column++)
        if (!reader->square_rows[column])
            return fail(error, "%s:%zu: this looks like a square table of wins, but the column %s has no record",
                        header->source, header->line, header_name(header, column));
    return true;
}

static bool read_records(LogReader *reader, Reader *input, Error *error)
{
    Progress progress;
    Record record = {0};
    LayoutKind kind = reader->layout.kind;
    bool ok = true, got = true;
    progress_start(&progress, reader->tool, "records", 0);
    for (size_t count = 1; (ok = ok && reader_next(input, &record, &got, error)) && got; count++) {
        ok = (kind == LAYOUT_PARTICIPANTS
                  ? participants_read(&reader->participants, &reader->layout, reader->log, &record, error)
              : kind == LAYOUT_SQUARE ? read_square_row(reader, &record, error)
                                      : read_match(reader, &record, error)) ||
             (kind != LAYOUT_SQUARE && skip(reader, error));
        if (count % PROGRESS_EVERY == 0)
            progress_add(&progress, PROGRESS_EVERY);
    }
    progress_end(&progress);
    record_free(&record);
    if (ok && kind == LAYOUT_PARTICIPANTS)
        participants_sort(&reader->participants, &reader->layout, reader->log, &reader->tool->summary);
    for (size_t at = 0; ok && at < reader->participants.count;)
        ok = participants_next(&reader->participants, &reader->layout, reader->log, &at, error) || skip(reader, error);
    return ok && (kind != LAYOUT_SQUARE || check_square(reader, error));
}

static bool name_features(LogReader *reader, Error *error)
{
    const LayoutColumns *columns = reader->layout.features;
    for (size_t i = 0; i < columns->count; i++) {
        const char *name = header_name(reader->layout.header, columns->items[i]) + strlen("p1_");
        if (reader->others[i] && reader->numbers[i])
            note(&reader->tool->warnings, "%s is left out, as it is not a number on line %zu", name, reader->others[i]);
        if (!text_list_add(&reader->log->features, name, reader->others[i] ? 0 : strlen(name), error))
            return false;
    }
    return true;
}

static bool warn_of_spellings(const MatchLog *log, const char *source, const Notes *warnings, Error *error)
{
    const TextList *characters = &log->characters.list, *players = &log->players.list;
    return lookalike_warn(characters, characters, source, "characters", warnings, error) &&
           lookalike_warn(players, players, source, "players", warnings, error);
}

static bool finish(LogReader *reader, Error *error)
{
    const Notes *warnings = &reader->tool->warnings;
    const char *source = reader->layout.header->source;
    if (reader->blank)
        note(warnings, "%s:%zu: neither side has anyone, so the record is left out (%zu in all)", source,
             reader->first_blank, reader->blank);
    if (reader->invalid)
        note(warnings, "valid is 0 in %zu of the records, which are left out", reader->invalid);
    if (reader->skipped)
        note(warnings, "left out %zu bad %s", reader->skipped, reader->skipped == 1 ? "record" : "records");
    if (!reader->log->count)
        return fail(error, "%s: there are no matches", source);
    log_layout_suggest(&reader->layout, &reader->tool->summary);
    match_log_close(reader->log);
    return result_settle(&reader->results, reader->log, reader->tool, error) && name_features(reader, error) &&
           match_log_sort(reader->log, error) && warn_of_spellings(reader->log, source, warnings, error);
}

bool match_log_read(MatchLog *log, Reader *input, const LogOptions *options, const Tool *tool, Error *error)
{
    *log = (MatchLog){0};
    LogReader reader = {.log = log, .tool = tool};
    const Record *first = NULL;
    bool ok = input && reader_peek(input, &first, error) &&
              log_layout_find(&reader.layout, options, reader_header(input), first, true, error) &&
              result_reader_start(&reader.results, &reader.layout, error) &&
              (reader.square_rows = NEW(bool, header_count(reader.layout.header), error)) &&
              (reader.numbers = NEW(size_t, reader.layout.features[0].count, error)) &&
              (reader.others = NEW(size_t, reader.layout.features[0].count, error));
    reader.valid = ok ? header_find(reader.layout.header, "valid") : NO_COLUMN;
    log->has_sides = reader.layout.has_sides;
    log->extras = reader.layout.features[0].count;
    ok = ok && read_records(&reader, input, error);
    participants_free(&reader.participants);
    ok = ok && finish(&reader, error);
    log_layout_free(&reader.layout);
    free(reader.square_rows);
    free(reader.numbers);
    free(reader.others);
    reader_close(input);
    return ok;
}
