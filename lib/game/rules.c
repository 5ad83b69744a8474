#include "game/rules.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "record/table.h"
#include "record/writer.h"

const Option rule_options[] = {
    OPTION_PATH("rules", RuleOptions, file, "set rules from a table with the columns name and value"),
    OPTION_MANY("set", RuleOptions, sets, "NAME=VALUE", "set a rule, over --rules and any rule_NAME column"),
    OPTION_FLAG("list-rules", RuleOptions, list, "print the game's rules with default, range, unit and meaning"),
    OPTIONS_END,
};

double rule_get(const Rule *rule, const void *rules)
{
    return *(const double *)((const char *)rules + rule->offset);
}

static void rule_put(const Rule *rule, void *rules, double value)
{
    *(double *)((char *)rules + rule->offset) = value;
}

void rules_default(const RuleTable *table, void *rules)
{
    for (size_t i = 0; i < table->count; i++)
        rule_put(&table->rules[i], rules, table->rules[i].fallback);
}

const Rule *rules_find(const RuleTable *table, const char *name)
{
    for (size_t i = 0; i < table->count; i++)
        if (text_same(table->rules[i].name, name))
            return &table->rules[i];
    return NULL;
}

bool rules_list(const RuleTable *table, const Tool *tool, Error *error)
{
    static const char *const names[] = {"name", "default", "min", "max", "unit", "meaning"};
    Header header = {0};
    Record record = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(names); i++)
        ok = header_add(&header, names[i], NULL, error);
    Writer *writer = ok ? writer_for_tool(tool, &header, error) : NULL;
    for (const Rule *rule = table->rules; writer && ok && rule < table->rules + table->count; rule++) {
        record_reset(&record, &header);
        record_set(&record, 0, rule->name);
        record_set_real(&record, 1, rule->fallback);
        record_set_real(&record, 2, rule->low);
        record_set_real(&record, 3, rule->high);
        record_set(&record, 4, rule->unit ? rule->unit : "");
        record_set(&record, 5, rule->meaning);
        ok = writer_put(writer, &record, error);
    }
    ok = writer_close(writer, ok, error);
    record_free(&record);
    header_free(&header);
    return ok;
}

static const Rule *need_rule(const RuleTable *table, const char *name, Error *error)
{
    const Rule *rule = rules_find(table, name);
    if (!rule)
        error_set(error, STATUS_DATA, "there is no rule \"%.60s\"; --list-rules prints them", name);
    return rule;
}

static bool set_rule(const Rule *rule, const char *text, void *rules, Error *error)
{
    double value = 0;
    if (!parse_real(text, &value))
        return fail(error, "the rule %s is \"%.60s\"; %s", rule->name, text, number_fault(text));
    if (value < rule->low || value > rule->high || (rule->whole && value != floor(value)))
        return fail(error, "the rule %s is \"%.60s\"; use a %snumber from %.15g to %.15g", rule->name, text,
                    rule->whole ? "whole " : "", rule->low, rule->high);
    rule_put(rule, rules, value);
    return true;
}

static bool read_file(Rulebook *book, const char *path, const Notes *warnings, Error *error)
{
    Table file;
    Column name = NO_COLUMN, value = NO_COLUMN;
    bool ok = table_read(&file, path, warnings, error) && header_need(file.header, "name", NULL, &name, error) &&
              header_need(file.header, "value", NULL, &value, error);
    for (const Record *row = file.rows; ok && row < file.rows + file.count; row++) {
        const Rule *rule = need_rule(book->table, record_text(row, name), error);
        bool *given = rule ? &book->from_file[rule - book->table->rules] : NULL;
        double before = rule ? rule_get(rule, &book->base) : 0;
        if (!rule || !set_rule(rule, record_text(row, value), &book->base, error))
            ok = record_blame(row, error);
        else if (*given && rule_get(rule, &book->base) != before)
            ok = fail_at(row, error, "the rule %s was already set to %.15g", rule->name, before);
        else
            *given = true;
    }
    table_free(&file);
    return ok;
}

static bool read_set(Rulebook *book, const char *set, Error *error)
{
    TextList parts = {0};
    bool ok = text_list_split(&parts, set, '=', error) && (parts.count == 2 || fail(error, "use NAME=VALUE"));
    const Rule *rule = ok ? need_rule(book->table, parts.items[0], error) : NULL;
    ok = rule && set_rule(rule, parts.items[1], &book->base, error);
    text_list_free(&parts);
    if (!ok)
        return fail_usage(error, "--set %s: %s", set, error->message);
    book->from_set[rule - book->table->rules] = true;
    return true;
}

/* The rule that a column such as "Rule Gap Width" or "rule.gaps" was meant to set, or NULL. */
static const Rule *misspelt_rule(const RuleTable *table, const char *name)
{
    char joined[80];
    snprintf(joined, sizeof joined, "%s", name);
    for (char *at = joined; (at = strpbrk(at, " -."));)
        *at = '_';
    const char *rest = text_after(joined, "rule_");
    return rest ? rules_find(table, rest) : NULL;
}

static bool find_columns(Rulebook *book, const Header *in, Error *error)
{
    for (Column column = 0; column < header_count(in); column++) {
        const char *name = text_after(header_name(in, column), "rule_");
        const Rule *meant = name ? NULL : misspelt_rule(book->table, header_name(in, column));
        if (!name && !meant)
            continue;
        if (meant)
            error_set(error, STATUS_DATA, "to set the rule, name the column rule_%s", meant->name);
        const Rule *rule = meant ? NULL : need_rule(book->table, name, error);
        if (!rule)
            return fail_within(error, "%s:%zu: column %s: ", in->source ? in->source : "the header", in->line,
                               header_name(in, column));
        book->in[rule - book->table->rules] = column;
        book->any_in = true;
    }
    return true;
}

bool rulebook_open(Rulebook *book, const RuleTable *table, const RuleOptions *options, const Header *in, Header *out,
                   Error *error)
{
    *book = (Rulebook){.table = table};
    for (size_t i = 0; i < RULES_MAX; i++)
        book->in[i] = book->out[i] = NO_COLUMN;
    rules_default(table, &book->base);
    if (options->file && !read_file(book, options->file, options->warnings, error))
        return false;
    for (size_t i = 0; i < options->sets.count; i++)
        if (!read_set(book, options->sets.items[i], error))
            return false;
    if (in && !find_columns(book, in, error))
        return false;
    for (size_t i = 0; out && i < table->count; i++) {
        if (!book->from_file[i] && !book->from_set[i])
            continue;
        if (!header_add_joined(out, "rule_", table->rules[i].name, &book->out[i], error))
            return false;
        book->any_out = true;
    }
    return book->any_in || !table->check || table->check(&book->base, error);
}

bool rulebook_read(const Rulebook *book, const Record *record, void *rules, Error *error)
{
    const RuleTable *table = book->table;
    memcpy(rules, &book->base, table->count * sizeof(double));
    if (!book->any_in)
        return true;
    for (size_t i = 0; i < table->count; i++)
        if (!book->from_set[i] && record_has(record, book->in[i]) &&
            !set_rule(&table->rules[i], record_text(record, book->in[i]), rules, error))
            return record_blame(record, error);
    return !table->check || table->check(rules, error) || record_blame(record, error);
}

void rulebook_write(const Rulebook *book, const void *rules, Record *record)
{
    for (size_t i = 0; book->any_out && i < book->table->count; i++)
        if (book->out[i] != NO_COLUMN)
            record_set_real(record, book->out[i], rule_get(&book->table->rules[i], rules));
}
