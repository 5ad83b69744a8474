#include "record/reshape.h"

#include <string.h>

#include "base/memory.h"

/* Splits NAME=VALUE. */
static bool split_assignment(const char *option, const char *text, char name[COLUMN_NAME_MAX + 1], const char **value,
                             Error *error)
{
    size_t length = strcspn(text, "=");
    if (length == 0 || length > COLUMN_NAME_MAX || !text[length])
        return fail_usage(error, "--%s is \"%.60s\"; use a column, = and a value", option, text);
    *value = text + length + 1;
    text_trim(&text, &length);
    memcpy(name, text, length);
    name[length] = '\0';
    return true;
}

static bool is_dropped(const Reshaping *edit, const char *name)
{
    for (size_t i = 0; i < edit->drops.count; i++)
        if (text_matches(edit->drops.items[i], name))
            return true;
    return false;
}

/* A column may take the name of one that is dropped. That one then goes at once. */
static bool plan_renames(Reshape *reshape, const char **new_names, Error *error)
{
    const Header *in = reshape->in;
    char name[COLUMN_NAME_MAX + 1];
    for (size_t i = 0; i < reshape->edit->renames.count; i++) {
        const char *new_name = NULL;
        Column column = NO_COLUMN;
        if (!split_assignment("rename", reshape->edit->renames.items[i], name, &new_name, error) ||
            !header_need(in, name, NULL, &column, error))
            return false;
        new_names[column] = new_name + strspn(new_name, " ");
    }
    for (Column column = 0; column < header_count(in); column++) {
        const char *final = new_names[column] ? new_names[column] : header_name(in, column);
        Column taken = header_find(&reshape->wide, final), at = NO_COLUMN;
        if (taken != NO_COLUMN &&
            (!is_dropped(reshape->edit, final) || (new_names[column] && new_names[reshape->wide_sources[taken]])))
            return fail_usage(error, "--rename would give two columns the name %s; --drop one", final);
        if (!header_add(&reshape->wide, final, &at, error))
            return false;
        if (taken == NO_COLUMN || new_names[column])
            reshape->wide_sources[at] = column;
    }
    return true;
}

/* A column is known by its new name, and by its old one where that is not ambiguous. */
static bool find_column(const Reshape *reshape, const char *name, Column *column, Error *error)
{
    Column old = header_find(&reshape->wide, name) == NO_COLUMN ? header_find(reshape->in, name) : NO_COLUMN;
    for (*column = 0; old != NO_COLUMN && *column < header_count(&reshape->wide); ++*column)
        if (reshape->wide_sources[*column] == old)
            return true;
    return header_need(&reshape->wide, name, NULL, column, error);
}

static bool plan_join(Reshape *reshape, const Notes *notes, Error *error)
{
    const Reshaping *edit = reshape->edit;
    if (!edit->join != !edit->keys.count)
        return fail_usage(error, "--join and --key go together");
    if (!edit->join)
        return true;
    if (!lookup_read(&reshape->lookup, edit->join, &edit->keys, notes, error))
        return false;
    const Header *joined = reshape->lookup.table.header;
    for (size_t i = 0; i < reshape->lookup.keys.count; i++) {
        Column column = NO_COLUMN;
        if (!find_column(reshape, header_name(joined, reshape->lookup.keys.columns[i]), &column, error) ||
            !picked_add(&reshape->keys, column, error))
            return false;
    }
    reshape->join_targets = NEW(Column, header_count(joined), error);
    bool ok = reshape->join_targets != NULL;
    for (Column column = 0; ok && column < header_count(joined); column++)
        ok = header_add(&reshape->wide, header_name(joined, column), &reshape->join_targets[column], error);
    return ok;
}

static bool plan_adds_and_conditions(Reshape *reshape, Error *error)
{
    const Reshaping *edit = reshape->edit;
    reshape->add_targets = NEW(Column, edit->adds.count, error);
    reshape->conditions = NEW(Condition, edit->conditions.count, error);
    bool ok = reshape->add_targets && reshape->conditions;
    for (size_t i = 0; ok && i < edit->adds.count; i++) {
        char name[COLUMN_NAME_MAX + 1];
        const char *value = NULL;
        ok = split_assignment("add", edit->adds.items[i], name, &value, error) &&
             header_add(&reshape->wide, name, &reshape->add_targets[i], error);
    }
    for (size_t i = 0; ok && i < edit->conditions.count; i++) {
        Condition *condition = &reshape->conditions[i];
        ok = condition_parse(condition, edit->conditions.items[i], error) &&
             find_column(reshape, condition->name, &condition->column, error);
    }
    return ok;
}

/* The name that --drop judges a column by: its old one, unless no old column has its new one. */
static bool column_is_dropped(const Reshape *reshape, Column column)
{
    const char *name = header_name(&reshape->wide, column);
    Column source = reshape->wide_sources[column];
    if (source == NO_COLUMN || header_find(reshape->in, name) == NO_COLUMN)
        return is_dropped(reshape->edit, name) ||
               (source != NO_COLUMN && is_dropped(reshape->edit, header_name(reshape->in, source)));
    return is_dropped(reshape->edit, header_name(reshape->in, source));
}

static bool pick_wanted(const Reshape *reshape, Picked *wanted, Error *error)
{
    const Reshaping *edit = reshape->edit;
    Column column = NO_COLUMN;
    bool ok = true;
    for (size_t i = 0; ok && i < edit->drops.count; i++) /* a misspelt name would silently keep its column */
        ok = strchr(edit->drops.items[i], '*') || find_column(reshape, edit->drops.items[i], &column, error);
    for (size_t i = 0; ok && i < edit->columns.count; i++)
        ok = strchr(edit->columns.items[i], '*')
                 ? pick_columns(wanted, &reshape->wide, &(TextList){&edit->columns.items[i], 1, 1}, error)
                 : find_column(reshape, edit->columns.items[i], &column, error) && picked_add(wanted, column, error);
    return ok;
}

static bool plan_output(Reshape *reshape, Error *error)
{
    Picked wanted = {0}, *kept = &reshape->kept;
    bool ok = pick_wanted(reshape, &wanted, error);
    size_t count = wanted.count ? wanted.count : header_count(&reshape->wide);
    ok = ok && GROW(kept->columns, kept->capacity, count, error);
    for (size_t i = 0; ok && i < count; i++) {
        Column column = wanted.count ? wanted.columns[i] : i;
        if (column_is_dropped(reshape, column))
            continue;
        kept->columns[kept->count++] = column;
        ok = header_add(&reshape->out, header_name(&reshape->wide, column), NULL, error);
    }
    free(wanted.columns);
    return ok;
}

bool reshape_plan(Reshape *reshape, const Reshaping *edit, const Header *in, const Notes *notes, Error *error)
{
    *reshape = (Reshape){.edit = edit, .in = in, .wide = {.source = in->source, .line = in->line}};
    const char **new_names = NEW(const char *, header_count(in), error);
    reshape->wide_sources = NEW(Column, COLUMNS_MAX, error);
    for (Column column = 0; reshape->wide_sources && column < COLUMNS_MAX; column++)
        reshape->wide_sources[column] = NO_COLUMN;
    bool ok = new_names && reshape->wide_sources && plan_renames(reshape, new_names, error) &&
              plan_join(reshape, notes, error) && plan_adds_and_conditions(reshape, error) &&
              plan_output(reshape, error);
    free(new_names);
    return ok;
}

bool reshape_apply(Reshape *reshape, const Record *record, const Record **result, Error *error)
{
    const Reshaping *edit = reshape->edit;
    Record *wide = &reshape->widened;
    record_copy_mapped(wide, &reshape->wide, record, reshape->wide_sources);
    const Record *row = NULL;
    if (edit->join && !lookup_find(&reshape->lookup, wide, &reshape->keys, &row, error))
        return false;
    for (Column column = 0; row && column < row->count; column++)
        record_set(wide, reshape->join_targets[column], record_text(row, column));
    for (size_t i = 0; i < edit->adds.count; i++)
        record_set(wide, reshape->add_targets[i], strchr(edit->adds.items[i], '=') + 1);
    bool holds = true;
    for (size_t i = 0; holds && i < edit->conditions.count; i++)
        if (!condition_test(&reshape->conditions[i], wide, &holds, error))
            return false;
    *result = holds ? &reshape->result : NULL;
    if (holds) {
        reshape->unmatched += edit->join && !row;
        record_copy_mapped(&reshape->result, &reshape->out, wide, reshape->kept.columns);
    }
    return true;
}

void reshape_free(Reshape *reshape)
{
    header_free(&reshape->wide);
    header_free(&reshape->out);
    free(reshape->wide_sources);
    free(reshape->join_targets);
    free(reshape->add_targets);
    free(reshape->keys.columns);
    free(reshape->kept.columns);
    lookup_free(&reshape->lookup);
    free(reshape->conditions);
    record_free(&reshape->widened);
    record_free(&reshape->result);
}
