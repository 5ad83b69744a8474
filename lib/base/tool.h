/* What every tool shares: the common options, help, messages and the exit status. With progress.h,
 * this is the only code in lib/ that prints. A main is:
 *
 *     static const ToolSpec spec = {.name = "tf2match", .summary = "...", .example = "...", .run = run};
 *
 *     int main(int argc, char **argv)
 *     {
 *         Settings settings = {0};
 *         const OptionGroup groups[] = {{options, &settings, NULL}, {0}};
 *         return tool_main(&spec, groups, argc, argv);
 *     }
 */
#ifndef BASE_TOOL_H
#define BASE_TOOL_H

#include "base/options.h"

typedef struct Tool Tool;

typedef struct {
    const char *name;
    const char *summary;
    const char *operands; /* NULL for "[FILE...]" */
    const char *example;
    /* `settings` is the values of the first group. */
    bool (*run)(Tool *tool, void *settings, Error *error);
} ToolSpec;

struct Tool {
    const char *name;
    Arguments arguments; /* arguments.operands are the input files; none means standard input */
    const char *output;  /* NULL for standard output */
    bool binary, quiet;
    uint64_t seed;
    long threads;
    Notes warnings; /* always shown */
    Notes summary;  /* shown unless --quiet */
};

int tool_main(const ToolSpec *spec, const OptionGroup *groups, int argc, char **argv);

/* Whether the user gave the option with this long name. */
bool tool_given(const Tool *tool, const char *name);

#endif
