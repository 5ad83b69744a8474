/* A game's named rules, and how users set them: by --rules FILE, then by rule_NAME columns, then by
 * --set. A game keeps its rules as a struct of doubles, and describes it with a RuleTable. */
#ifndef GAME_RULES_H
#define GAME_RULES_H

#include "base/tool.h"
#include "record/record.h"

enum { RULES_MAX = 128 };

typedef struct {
    const char *name;
    size_t offset;
    bool whole;
    double fallback, low, high; /* a NaN default means "not set" */
    const char *unit, *meaning;
} Rule;

/* clang-format off */
#define RULE_NAMED(name, type, field, ...) {name, offsetof(type, field), false, __VA_ARGS__}
#define RULE(type, field, ...) {#field, offsetof(type, field), false, __VA_ARGS__}
#define RULE_WHOLE(type, field, ...) {#field, offsetof(type, field), true, __VA_ARGS__}
/* clang-format on */

typedef struct {
    const Rule *rules;
    size_t count; /* every double of the struct has a rule */
    /* Optional: refuses rules that do not fit together, such as a minimum above its maximum. */
    bool (*check)(const void *rules, Error *error);
} RuleTable;

/* Room for any game's rules. */
typedef struct {
    double values[RULES_MAX];
} RuleValues;

void rules_default(const RuleTable *table, void *rules);
/* NULL for an unknown name. */
const Rule *rules_find(const RuleTable *table, const char *name);
double rule_get(const Rule *rule, const void *rules);
/* What --list-rules prints: name, default, min, max, unit, meaning. */
bool rules_list(const RuleTable *table, const Tool *tool, Error *error);

typedef struct {
    const char *file;
    TextList sets;
    bool list;
    const Notes *warnings; /* about the file; the tool sets it */
} RuleOptions;

/* --rules, --set and --list-rules, as a group whose values are a RuleOptions. */
extern const Option rule_options[];

/* The rules of one run. It holds nothing to free. */
typedef struct {
    const RuleTable *table;
    RuleValues base; /* the defaults under --rules and --set */
    bool from_file[RULES_MAX], from_set[RULES_MAX];
    Column in[RULES_MAX], out[RULES_MAX];
    bool any_in, any_out;
} Rulebook;

/* Finds the rule_* columns of `in`, refusing unknown ones, and adds to `out` (unless NULL) a column
 * for each rule that the options give. */
bool rulebook_open(Rulebook *book, const RuleTable *table, const RuleOptions *options, const Header *in, Header *out,
                   Error *error);
/* The rules for one record, checked. */
bool rulebook_read(const Rulebook *book, const Record *record, void *rules, Error *error);
/* Fills the columns that rulebook_open added. */
void rulebook_write(const Rulebook *book, const void *rules, Record *record);

#endif
