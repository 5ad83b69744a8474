/* Option tables as help text and as shell completion. */
#include <string.h>

#include "base/options.h"

enum { HELP_COLUMN = 28, HELP_WIDTH = 100 };

static void describe_values(const Option *option, Buffer *text)
{
    if (option->kind == KIND_INTEGER || option->kind == KIND_REAL) {
        buffer_printf(text, " (%.10g to %.10g", option->low, option->high);
        if (option->fallback >= option->low && option->fallback <= option->high)
            buffer_printf(text, "; default %.10g", option->fallback);
        buffer_add_char(text, ')');
    } else if (option->kind == KIND_SEED) {
        buffer_printf(text, " (64 bits; default %.0f)", option->fallback);
    } else if (option->kind == KIND_CHOICE && option->argument) {
        buffer_printf(text, " (default %.*s)", (int)strcspn(option->argument, "|"), option->argument);
    } else if (option->text) {
        buffer_printf(text, " (default %s)", option->text);
    }
}

/* Adds words from HELP_COLUMN on, to a line that has reached `column`. */
static void add_wrapped(Buffer *help, size_t column, const char *words)
{
    for (bool first = true; *words; first = false) {
        size_t length = strcspn(words, " ");
        if (first ? column >= HELP_COLUMN - 1 : column + length >= HELP_WIDTH) {
            buffer_add_char(help, '\n');
            column = 0;
        }
        size_t padding = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        buffer_printf(help, "%*s%.*s", (int)padding, "", (int)length, words);
        column += padding + length;
        words += length + strspn(words + length, " ");
    }
    buffer_add_char(help, '\n');
}

static void describe(const Option *option, Buffer *help)
{
    size_t start = help->length;
    const char *name = option_long_name(option);
    if (!name[1])
        buffer_printf(help, "  -%s", name);
    else if (option_letter(option))
        buffer_printf(help, "  -%c, --%s", option_letter(option), name);
    else
        buffer_printf(help, "      --%s", name);
    if (option->argument)
        buffer_printf(help, " %s", option->argument);
    Buffer text = {0};
    buffer_add_text(&text, option->help);
    describe_values(option, &text);
    add_wrapped(help, help->length - start, buffer_text(&text));
    buffer_free(&text);
}

void options_help(const OptionGroup *groups, Buffer *help)
{
    for (const OptionGroup *group = groups; group->options; group++) {
        if (group->title && group->options->name)
            buffer_printf(help, "\n%s:\n", group->title);
        for (const Option *option = group->options; option->name; option++)
            describe(option, help);
    }
}

static void add_spellings(const Option *option, char separator, Buffer *script)
{
    if (option_letter(option))
        buffer_printf(script, "-%c%c", option_letter(option), separator);
    buffer_printf(script, "--%s", option_long_name(option));
}

void options_completion(const OptionGroup *groups, const char *tool, Buffer *script)
{
    Buffer all = {0};
    buffer_printf(script, "_proxyplay_%s() {\n    local words=\n    case $3 in\n", tool);
    for (const OptionGroup *group = groups; group->options; group++)
        for (const Option *option = group->options; option->name; option++) {
            add_spellings(option, ' ', &all);
            buffer_add_char(&all, ' ');
            if (option->kind != KIND_CHOICE)
                continue;
            buffer_add_text(script, "    ");
            add_spellings(option, '|', script);
            buffer_printf(script, ") words='%s' ;;\n", option->argument);
        }
    buffer_printf(script,
                  "    *) if [[ $2 == -* ]]; then words='%s'; fi ;;\n"
                  "    esac\n"
                  "    mapfile -t COMPREPLY < <(compgen -W \"${words//|/ }\" -- \"$2\")\n"
                  "}\n"
                  "complete -o default -F _proxyplay_%s %s\n",
                  buffer_text(&all), tool, tool);
    buffer_free(&all);
}
