/* reccat: convert, unite and pick records. */
#include "record/reshape.h"
#include "record/united.h"
#include "record/writer.h"

typedef struct {
    Reshaping asked;
    bool csv;

    Reshape reshape;
    Writer *writer;
} Settings;

static const Option options[] = {
    OPTION_LIST("columns", Settings, asked.columns, "A,B", "keep these columns, in this order; * matches anything"),
    OPTION_LIST("drop", Settings, asked.drops, "A,B", "leave these columns out; * matches anything"),
    OPTION_LIST("rename", Settings, asked.renames, "A=B", "call column A B"),
    OPTION_MANY("where", Settings, asked.conditions, "A=1", "keep the records where this holds: = != < > <= >="),
    OPTION_MANY("add", Settings, asked.adds, "A=1", "give every record this cell"),
    OPTION_PATH("join", Settings, asked.join, "add the cells of this table's row that has the record's --key"),
    OPTION_LIST("key", Settings, asked.keys, "A,B", "the columns to --join by"),
    OPTION_FLAG("csv", Settings, csv, "write CSV for a spreadsheet, where text cannot become a formula"),
    OPTIONS_END,
};

static bool pass_on(void *context, const Record *record, Error *error)
{
    Settings *settings = context;
    const Record *result = NULL;
    return reshape_apply(&settings->reshape, record, &result, error) &&
           (!result || writer_put(settings->writer, result, error));
}

static bool run(Tool *tool, void *context, Error *error)
{
    Settings *settings = context;
    Reshape *reshape = &settings->reshape;
    if (settings->csv && tool->binary)
        return fail_usage(error, "--csv and --binary do not go together");
    United input;
    if (united_open(&input, &tool->arguments.operands, &tool->warnings, error) &&
        reshape_plan(reshape, &settings->asked, &input.header, &tool->warnings, error))
        settings->writer = settings->csv ? writer_open(tool->output, FORMAT_CSV, &reshape->out, error)
                                         : writer_for_tool(tool, &reshape->out, error);
    bool ok = settings->writer && united_each(&input, pass_on, settings, error);
    ok = writer_close(settings->writer, ok, error);
    if (ok && reshape->unmatched > 0)
        note(&tool->warnings, "%zu records have a key that %s lacks", reshape->unmatched, settings->asked.join);
    reshape_free(reshape);
    united_close(&input);
    return ok;
}

static const ToolSpec spec = {
    .name = "reccat",
    .summary = "convert records, unite tables with different columns, and pick rows and columns",
    .example = "reccat --where 'duration<200' --columns 'id,p1_*' corpus.rec",
    .run = run,
};

int main(int argc, char **argv)
{
    Settings settings = {0};
    const OptionGroup groups[] = {{options, &settings, NULL}, {0}};
    return tool_main(&spec, groups, argc, argv);
}
