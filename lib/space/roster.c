#include "space/roster.h"

#include <string.h>

#include "base/lookalike.h"
#include "base/memory.h"
#include "base/spelling.h"

static const char *const side_prefixes[SIDES] = {"p1_", "p2_"};

/* Only beside `reached` are these rosterevolve's figures; elsewhere `distance` may be a weapon's. */
static bool is_figure(const Header *header, const char *name)
{
    return header_find(header, "reached") != NO_COLUMN &&
           (text_after(name, "sim_") || text_after(name, "pred_") || text_after(name, "before_win") ||
            text_choice("reached|verdict|evaluations|worst_pairing|balance_note", name) >= 0 ||
            (header_find(header, "worst_pairing") != NO_COLUMN && text_choice("distance|timeouts", name) >= 0));
}

static bool list_columns(Roster *roster, Error *error)
{
    const Header *header = roster->table.header;
    if (!(roster->sources = NEW(Column, header_count(header) + 1, error)) ||
        !header_need(header, "name", "give that heading to the column of the characters' names", &roster->sources[0],
                     error) ||
        !header_add(&roster->columns, "name", NULL, error))
        return false;
    roster->columns.source = header->source;
    roster->columns.line = header->line;
    for (Column source = 0, column; source < header_count(header); source++) {
        if (is_figure(header, header_name(header, source)))
            continue;
        if (!header_add(&roster->columns, header_name(header, source), &column, error))
            return false;
        roster->sources[column] = source;
    }
    return true;
}

static bool add_name(Roster *roster, const Record *row, Error *error)
{
    const char *name = record_text(row, roster->sources[0]);
    size_t length = strlen(name);
    text_trim(&name, &length);
    if (length == 0)
        return fail_at(row, error, "name is empty; every character of a roster needs one");
    if (text_list_find(&roster->names, name) != NO_NAME)
        return fail_at(row, error, "the name \"%.*s\" is used twice", (int)length, name);
    if (roster->names.count == ROSTER_MAX)
        return fail_at(row, error, "a roster holds at most %d characters", ROSTER_MAX);
    return text_list_add(&roster->names, name, length, error);
}

bool roster_read(Roster *roster, Reader *reader, Error *error)
{
    *roster = (Roster){0};
    if (!table_from_reader(&roster->table, reader, error) || !list_columns(roster, error))
        return false;
    for (size_t i = 0; i < roster->table.count; i++)
        if (!add_name(roster, &roster->table.rows[i], error))
            return false;
    return roster->table.count > 0 || fail(error, "%s: the roster has no characters", roster->columns.source);
}

bool roster_load(Roster *roster, const char *path, const Notes *notes, Error *error)
{
    return roster_read(roster, reader_open_file(path, notes, error), error) &&
           lookalike_warn(&roster->names, &roster->names, path, "characters", notes, error);
}

void roster_free(Roster *roster)
{
    table_free(&roster->table);
    text_list_free(&roster->names);
    header_free(&roster->columns);
    free(roster->sources);
    *roster = (Roster){0};
}

const char *roster_cell(const Roster *roster, size_t character, Column column)
{
    return column == 0 ? roster->names.items[character]
                       : record_text(&roster->table.rows[character], roster->sources[column]);
}

bool roster_find(const Roster *roster, const char *name, size_t *character, Error *error)
{
    *character = text_list_find(&roster->names, name);
    if (*character != NO_NAME)
        return true;
    const char *nearest = lookalike_find(&roster->names, name);
    if (!nearest)
        nearest = spelling_nearest(name, (const char *const *)roster->names.items, roster_count(roster), NULL);
    return fail_usage(error, "no character is named \"%.80s\"; the nearest name is %s%s", name, nearest,
                      lookalike_remark(name, nearest));
}

bool roster_check_team(const Roster *roster, size_t team, Error *error)
{
    if (team > roster_count(roster))
        return fail_usage(error, "--team %zu needs that many characters, and the roster has %zu", team,
                          roster_count(roster));
    for (size_t character = 0; character < roster_count(roster); character++)
        for (Column column = 0; column < (team > 1 ? header_count(&roster->columns) : 1); column++)
            if (strchr(roster_cell(roster, character, column), '|'))
                return fail_at(&roster->table.rows[character], error,
                               "%s is \"%.80s\", but | joins the members of a team; use another sign",
                               header_name(&roster->columns, column), roster_cell(roster, character, column));
    return true;
}

bool roster_add_sides(const Roster *roster, Header *header, Column **columns, Error *error)
{
    size_t width = header_count(&roster->columns);
    bool ok = (*columns = NEW(Column, SIDES * width, error));
    for (size_t cell = 0; ok && cell < SIDES * width; cell++)
        ok = header_add_joined(header, side_prefixes[cell / width], header_name(&roster->columns, cell % width),
                               &(*columns)[cell], error);
    return ok;
}

void roster_write_side(const Roster *roster, const size_t *team, size_t count, const Column *columns, Buffer *joined,
                       Record *record)
{
    for (Column column = 0; column < header_count(&roster->columns); column++) {
        buffer_cut(joined, 0);
        for (size_t member = 0; member < count; member++) {
            if (member > 0)
                buffer_add_char(joined, '|');
            buffer_add_text(joined, roster_cell(roster, team[member], column));
        }
        record_set_bytes(record, columns[column], buffer_text(joined), joined->length);
        record->text.failed |= joined->failed;
    }
}
