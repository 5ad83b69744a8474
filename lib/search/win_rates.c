#include "search/win_rates.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

bool win_rate_parse(const Goal *goal, const char *wish, RosterAim *aim, Error *error)
{
    const GoalOutcome *win = &goal->outcomes[header_find(&goal->names, "win")];
    Goal *alone = NEW(Goal, 1, error);
    Buffer flag = {0};
    buffer_printf(&flag, "win=%s", wish);
    TextList targets = {&flag.data, 1, 1}, none = {0};
    Aim read;
    double allowance;
    bool ok = alone && buffer_check(&flag, error);
    if (ok && !(goal_add_flags(alone, &targets, &none, &none, &(Error){0}) && aim_has_target(&alone->outcomes->aim)))
        ok = fail_usage(error, "\"%.80s\" is not a win rate, nor a band from low to high such as 0.4..0.6", wish);
    if (ok) {
        *alone->outcomes = (GoalOutcome){NEED_AIMED,
                                         alone->outcomes->aim,
                                         wish,
                                         NO_COLUMN,
                                         .scale = 1,
                                         .most = 1,
                                         .within = win->within,
                                         .within_is_share = win->within_is_share};
        alone->tolerance = goal->tolerance;
        alone->tolerance_given = goal->tolerance_given;
    }
    ok = ok && goal_read(alone, &(Record){0}, &read, &allowance, error) &&
         (((isinf(read.low) || read.low >= 0) && (isinf(read.high) || read.high <= 1)) ||
          fail_usage(error, "a win rate lies between 0 and 1"));
    if (ok)
        *aim = (RosterAim){true, read.low, read.high, (isnan(allowance) ? goal->tolerance : allowance) * read.scale};
    if (alone)
        goal_free(alone);
    free(alone);
    buffer_free(&flag);
    return ok;
}

bool win_matrix_read(const Goal *goal, const Roster *roster, const char *path, const Notes *warnings,
                     WinMatrixVisitor *visit, void *context, Error *error)
{
    static const char hint[] = "a matrix has the columns name, other and win";
    Table table;
    size_t empty = 0;
    Column name = NO_COLUMN, other = NO_COLUMN, win = NO_COLUMN;
    bool ok = table_read(&table, path, warnings, error) && header_need(table.header, "name", hint, &name, error) &&
              header_need(table.header, "other", hint, &other, error) &&
              header_need(table.header, "win", hint, &win, error);
    for (size_t k = 0; ok && k < table.count; k++) {
        const Record *row = &table.rows[k];
        size_t i, j;
        RosterAim aim;
        if (!record_has(row, win)) {
            empty += strcmp(record_text(row, name), record_text(row, other)) != 0;
            continue;
        }
        if (roster_find(roster, record_text(row, name), &i, error) &&
            roster_find(roster, record_text(row, other), &j, error) &&
            win_rate_parse(goal, record_text(row, win), &aim, error)) {
            ok = i == j || visit(context, row, i, j, aim, error);
        } else {
            error->status = STATUS_DATA;
            ok = record_blame(row, error);
        }
    }
    if (ok && empty > 0)
        note(warnings, "%s: win is empty in %zu of its %zu rows, so those rows ask for nothing", path, empty,
             table.count);
    for (Column column = 0; ok && column < header_count(table.header); column++)
        if (column != name && column != other && column != win)
            note(warnings, "%s: the column %.80s is not used; %s", path, header_name(table.header, column), hint);
    table_free(&table);
    return ok;
}
