#include "base/options.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

typedef struct {
    const Option *option;
    void *field;
} Slot;

const char *option_long_name(const Option *option)
{
    return option->name[1] == ',' ? option->name + 2 : option->name;
}

char option_letter(const Option *option)
{
    return (char)(option->name[1] == ',' || !option->name[1] ? option->name[0] : 0);
}

static void *field_of(const OptionGroup *group, const Option *option)
{
    return (char *)group->values + option->offset;
}

static void set_default(const Option *option, void *field)
{
    switch (option->kind) {
    case KIND_FLAG:
        *(bool *)field = false;
        break;
    case KIND_INTEGER:
        *(long *)field = isnan(option->fallback) ? 0 : (long)option->fallback;
        break;
    case KIND_REAL:
        *(double *)field = option->fallback;
        break;
    case KIND_SEED:
        *(uint64_t *)field = (uint64_t)option->fallback;
        break;
    case KIND_TEXT:
        *(const char **)field = option->text;
        break;
    case KIND_CHOICE:
        *(int *)field = 0;
        break;
    case KIND_LIST:
    case KIND_MANY:
        *(TextList *)field = (TextList){0};
        break;
    }
}

static bool set_number(Slot slot, const char *text, Error *error)
{
    const Option *option = slot.option;
    bool whole = option->kind == KIND_INTEGER;
    double value = 0;
    if (!parse_real(text, &value) || (whole && value != floor(value)) || value < option->low || value > option->high ||
        (whole && fabs(value) > 0x1p53))
        return fail_usage(error, "--%s is \"%s\"; use a %snumber from %.15g to %.15g", option_long_name(option), text,
                          whole ? "whole " : "", option->low, option->high);
    if (whole)
        *(long *)slot.field = (long)value;
    else
        *(double *)slot.field = value;
    return true;
}

static bool set_seed(Slot slot, const char *text, Error *error)
{
    errno = 0;
    *(uint64_t *)slot.field = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || errno)
        return fail_usage(error, "--%s is \"%s\"; use a whole number from 0 to 2^64 - 1", option_long_name(slot.option),
                          text);
    return true;
}

static bool set_choice(Slot slot, const char *text, Error *error)
{
    char phrase[256];
    *(int *)slot.field = text_choice(slot.option->argument, text);
    return *(int *)slot.field >= 0 || fail_usage(error, "--%s is \"%s\"; use %s", option_long_name(slot.option), text,
                                                 text_choices_phrase(slot.option->argument, phrase, sizeof phrase));
}

static bool set_value(Slot slot, const char *text, Error *error)
{
    switch (slot.option->kind) {
    case KIND_FLAG:
        *(bool *)slot.field = true;
        return true;
    case KIND_INTEGER:
    case KIND_REAL:
        return set_number(slot, text, error);
    case KIND_SEED:
        return set_seed(slot, text, error);
    case KIND_TEXT:
        *(const char **)slot.field = text;
        return true;
    case KIND_CHOICE:
        return set_choice(slot, text, error);
    case KIND_LIST:
        return text_list_split(slot.field, text, ',', error);
    case KIND_MANY:
        return text_list_add(slot.field, text, strlen(text), error);
    }
    return false;
}

/* Long names must be whole: an abbreviation would stop working when a later release adds an option. */
static Slot find_option(const OptionGroup *groups, const char *name, size_t length, bool is_long)
{
    for (const OptionGroup *group = groups; group->options; group++)
        for (const Option *option = group->options; option->name; option++) {
            const char *known = option_long_name(option);
            if (is_long ? strlen(known) == length && memcmp(known, name, length) == 0 : option_letter(option) == *name)
                return (Slot){option, field_of(group, option)};
        }
    return (Slot){0};
}

/* `attached` is a value written in the same word, or NULL; *next is the following word. */
static bool take_option(Slot slot, const char *attached, char ***next, Arguments *arguments, Error *error)
{
    const char *name = option_long_name(slot.option), *value = attached;
    if (slot.option->kind == KIND_FLAG) {
        if (attached)
            return fail_usage(error, "--%s takes no value", name);
        value = "";
    } else if (!value) {
        if (!**next)
            return fail_usage(error, "--%s needs a value: %s", name, slot.option->argument);
        value = *(*next)++;
    }
    return set_value(slot, value, error) && text_list_add(&arguments->given, name, strlen(name), error);
}

static bool take_long(const OptionGroup *groups, const char *word, char ***next, Arguments *arguments, Error *error)
{
    size_t length = strcspn(word, "=");
    Slot slot = find_option(groups, word, length, true);
    if (!slot.option)
        return fail_usage(error, "there is no option --%.*s", (int)length, word);
    return take_option(slot, word[length] ? word + length + 1 : NULL, next, arguments, error);
}

static bool take_short(const OptionGroup *groups, const char *letters, char ***next, Arguments *arguments, Error *error)
{
    for (; *letters; letters++) {
        Slot slot = find_option(groups, letters, 1, false);
        if (!slot.option)
            return fail_usage(error, "there is no option -%c", *letters);
        if (slot.option->kind != KIND_FLAG)
            return take_option(slot, letters[1] ? letters + 1 : NULL, next, arguments, error);
        if (!take_option(slot, NULL, next, arguments, error))
            return false;
    }
    return true;
}

bool options_parse(const OptionGroup *groups, int argc, char **argv, Arguments *arguments, Error *error)
{
    *arguments = (Arguments){0};
    for (const OptionGroup *group = groups; group->options; group++)
        for (const Option *option = group->options; option->name; option++)
            set_default(option, field_of(group, option));
    bool ok = true, only_operands = false;
    for (char **next = argv + 1; ok && next < argv + argc;) {
        const char *word = *next++;
        if (only_operands || word[0] != '-' || !word[1])
            ok = text_list_add(&arguments->operands, word, strlen(word), error);
        else if (strcmp(word, "--") == 0)
            only_operands = true;
        else if (word[1] == '-')
            ok = take_long(groups, word + 2, &next, arguments, error);
        else
            ok = take_short(groups, word + 1, &next, arguments, error);
    }
    return ok;
}

void options_free(const OptionGroup *groups, Arguments *arguments)
{
    for (const OptionGroup *group = groups; group->options; group++)
        for (const Option *option = group->options; option->name; option++)
            if (option->kind == KIND_LIST || option->kind == KIND_MANY)
                text_list_free(field_of(group, option));
    text_list_free(&arguments->operands);
    text_list_free(&arguments->given);
}
