/* Command-line options as tables. One table gives the parsing, the range checks, the defaults, the
 * help and the shell completion. A name is "repeat", or "r,repeat" with a short form. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/text.h"

typedef enum {
    KIND_FLAG,    /* bool */
    KIND_INTEGER, /* long */
    KIND_REAL,    /* double */
    KIND_SEED,    /* uint64_t */
    KIND_TEXT,    /* const char *, NULL unless given or defaulted */
    KIND_CHOICE,  /* int: the place among the choices; the first is the default */
    KIND_LIST,    /* TextList: may be repeated, and is split at commas */
    KIND_MANY     /* TextList: may be repeated */
} OptionKind;

typedef struct {
    const char *name;
    OptionKind kind;
    size_t offset;
    const char *argument; /* its name in the help; for a choice, "a|b|c" */
    const char *help;
    const char *text;           /* default of a text */
    double fallback, low, high; /* a default outside the range, or NaN, means "not given" */
} Option;

/* clang-format off */
#define OPTION_OF(kind_, name_, type, field, argument_, help_) \
    .name = (name_), .kind = (kind_), .offset = offsetof(type, field), .argument = (argument_), .help = (help_)
#define OPTION_FLAG(name, type, field, help) {OPTION_OF(KIND_FLAG, name, type, field, NULL, help)}
#define OPTION_INTEGER(name, type, field, fallback_, low_, high_, help) \
    {OPTION_OF(KIND_INTEGER, name, type, field, "N", help), .fallback = (fallback_), .low = (low_), .high = (high_)}
#define OPTION_REAL(name, type, field, fallback_, low_, high_, help) \
    {OPTION_OF(KIND_REAL, name, type, field, "X", help), .fallback = (fallback_), .low = (low_), .high = (high_)}
#define OPTION_TEXT(name, type, field, argument, text_, help) \
    {OPTION_OF(KIND_TEXT, name, type, field, argument, help), .text = (text_)}
#define OPTION_PATH(name, type, field, help) {OPTION_OF(KIND_TEXT, name, type, field, "FILE", help)}
#define OPTION_CHOICE(name, type, field, choices, help) {OPTION_OF(KIND_CHOICE, name, type, field, choices, help)}
#define OPTION_LIST(name, type, field, argument, help) {OPTION_OF(KIND_LIST, name, type, field, argument, help)}
#define OPTION_MANY(name, type, field, argument, help) {OPTION_OF(KIND_MANY, name, type, field, argument, help)}
#define OPTIONS_END {0}
/* clang-format on */

/* A table and the struct that it fills. An array of groups ends with {0}. */
typedef struct {
    const Option *options;
    void *values;
    const char *title; /* a heading in the help, or NULL to continue under the last */
} OptionGroup;

typedef struct {
    TextList operands;
    TextList given; /* the long names of the options that were used */
} Arguments;

/* Sets every default, then applies argv. Texts point into argv; lists are owned by the values until
 * options_free, which is due even after a failure. */
bool options_parse(const OptionGroup *groups, int argc, char **argv, Arguments *arguments, Error *error);
void options_free(const OptionGroup *groups, Arguments *arguments);

const char *option_long_name(const Option *option);
/* The short form, or 0. */
char option_letter(const Option *option);
void options_help(const OptionGroup *groups, Buffer *help);
/* A bash completion function for the tool, and its registration. */
void options_completion(const OptionGroup *groups, const char *tool, Buffer *script);

#endif
