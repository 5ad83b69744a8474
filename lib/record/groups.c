#include "record/groups.h"

#include <math.h>

#include "base/memory.h"
#include "record/writer.h"

typedef struct {
    Record label; /* the cells that it is grouped by, in the output's columns */
    size_t records;
    void *state;
} Group;

typedef struct {
    const Picked *by;
    const Statistic *statistic;
    Question *question;
    Header out;
    Names keys;
    Buffer key;
    Group *groups;
    size_t count, capacity;
    double *values;
    size_t empty_cells;
} Grouping;

static Group *find_group(Grouping *grouping, const Record *record, Error *error)
{
    size_t number = 0;
    if (!picked_key(grouping->by, record, &grouping->key, error) ||
        !names_add(&grouping->keys, buffer_text(&grouping->key), &number, error) ||
        !GROW(grouping->groups, grouping->capacity, number + 1, error))
        return NULL;
    Group *group = &grouping->groups[number];
    if (number < grouping->count)
        return group;
    group->state = allocate(1, grouping->statistic->state_size(grouping->question), error);
    if (!group->state)
        return NULL;
    grouping->count++;
    record_reset(&group->label, &grouping->out);
    for (size_t i = 0; i < grouping->by->count; i++)
        record_set(&group->label, i, record_text(record, grouping->by->columns[i]));
    return group;
}

static bool gather(void *context, const Record *record, Error *error)
{
    Grouping *grouping = context;
    const Picked *measured = &grouping->question->columns;
    for (size_t i = 0; i < measured->count; i++) {
        grouping->values[i] = NAN;
        if (!record_has(record, measured->columns[i]))
            grouping->empty_cells++;
        else if (!record_real(record, measured->columns[i], &grouping->values[i], error))
            return false;
    }
    Group *group = find_group(grouping, record, error);
    if (!group)
        return false;
    group->records++;
    return grouping->statistic->add(grouping->question, group->state, grouping->values, error);
}

static bool declare(Grouping *grouping, const Header *in, Error *error)
{
    Header own = {0};
    bool ok = grouping->statistic->declare(grouping->question, in, &own, error);
    for (size_t i = 0; ok && i < grouping->by->count; i++) {
        const char *name = header_name(in, grouping->by->columns[i]);
        ok = header_find(&own, name) == NO_COLUMN
                 ? header_add(&grouping->out, name, NULL, error)
                 : fail_usage(error, "--by %s clashes with a column of the result; rename it with reccat", name);
    }
    ok = ok && header_unite(&grouping->out, &own, error);
    header_free(&own);
    return ok;
}

static bool write_groups(const Tool *tool, Grouping *grouping, const Header *in, Error *error)
{
    Writer *writer = writer_for_tool(tool, &grouping->out, error);
    bool ok = writer != NULL;
    for (size_t i = 0; ok && i < grouping->count; i++) {
        Group *group = &grouping->groups[i];
        for (size_t row = 0; ok && row < grouping->statistic->rows(grouping->question); row++) {
            const Answer answer = {in, group->state, group->records, row, &group->label, grouping->by->count};
            grouping->statistic->answer(grouping->question, &answer);
            ok = writer_put(writer, &group->label, error);
        }
    }
    return writer_close(writer, ok, error);
}

bool summarise_groups(const Tool *tool, Reader *reader, const Picked *by, const Statistic *statistic,
                      Question *question, Error *error)
{
    Grouping grouping = {by, statistic, question, .values = NEW(double, question->columns.count, error)};
    bool ok = grouping.values && declare(&grouping, reader_header(reader), error) &&
              reader_each(reader, gather, &grouping, error) &&
              write_groups(tool, &grouping, reader_header(reader), error);
    if (ok && grouping.empty_cells > 0)
        note(&tool->summary, "left out %zu empty cells", grouping.empty_cells);
    for (size_t i = 0; i < grouping.count; i++) {
        if (statistic->release)
            statistic->release(grouping.groups[i].state);
        free(grouping.groups[i].state);
        record_free(&grouping.groups[i].label);
    }
    free(grouping.groups);
    free(grouping.values);
    names_free(&grouping.keys);
    buffer_free(&grouping.key);
    header_free(&grouping.out);
    return ok;
}
