/* recstat: summarise records, in all or by group. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "record/groups.h"

typedef struct {
    TextList by, mean, corr, error, hist;
    long bins;
    const char *range;
} Settings;

static const Option options[] = {
    OPTION_LIST("by", Settings, by, "A,B", "summarise each combination of these columns apart"),
    OPTION_LIST("mean", Settings, mean, "A,B", "n, and A_mean, A_sd and A_ci (half the 95% interval) of each"),
    OPTION_LIST("corr", Settings, corr, "A,B", "Pearson's r of A with B, and its p; more columns give a row each"),
    OPTION_LIST("error", Settings, error, "A,B", "mae and r2 of the prediction B of the actual A; likewise"),
    OPTION_LIST("hist", Settings, hist, "A", "a histogram: low, high, n and share"),
    OPTION_INTEGER("bins", Settings, bins, 20, 1, 100000, "bins of the histogram"),
    OPTION_TEXT("range", Settings, range, "LOW:HIGH", NULL, "the histogram's range; by default that of the values"),
    OPTIONS_END,
};

static bool read_range(const char *text, Question *question, Error *error)
{
    TextList ends = {0};
    question->fixed = text_list_split(&ends, text, ':', error) && ends.count == 2 &&
                      parse_real(ends.items[0], &question->low) && parse_real(ends.items[1], &question->high) &&
                      question->low < question->high;
    text_list_free(&ends);
    return question->fixed || fail_usage(error, "--range is \"%s\"; use LOW:HIGH, with LOW below HIGH", text);
}

static bool ask(const Settings *settings, const Header *header, Question *question, Error *error)
{
    const TextList *pair = settings->corr.count ? &settings->corr : &settings->error;
    question->name_rows = pair->count > 2 || (pair->count == 2 && strchr(pair->items[1], '*'));
    if (!pick_columns(&question->columns, header, &settings->mean, error) ||
        !pick_columns(&question->columns, header, pair, error) ||
        !pick_columns(&question->columns, header, &settings->hist, error))
        return false;
    if (pair->count && question->columns.count < 2)
        return fail_usage(error, "--corr and --error need two different columns, as A,B");
    if (settings->hist.count && question->columns.count != 1)
        return fail_usage(error, "--hist needs one column");
    question->name_rows |= question->columns.count > 2;
    return true;
}

static bool run(Tool *tool, void *context, Error *error)
{
    const Settings *settings = context;
    if (!!settings->mean.count + !!settings->corr.count + !!settings->error.count + !!settings->hist.count > 1)
        return fail_usage(error, "use one of --mean, --corr, --error and --hist");
    if (!settings->hist.count && (settings->range || tool_given(tool, "bins")))
        return fail_usage(error, "--bins and --range go with --hist");
    const Statistic *statistic = settings->corr.count    ? &correlation_statistic
                                 : settings->error.count ? &error_statistic
                                 : settings->hist.count  ? &histogram_statistic
                                                         : &mean_statistic;
    Question question = {.bins = (size_t)settings->bins, .low = NAN, .high = NAN};
    if (settings->range && !read_range(settings->range, &question, error))
        return false;
    Picked by = {0};
    Reader *reader = reader_open(&tool->arguments.operands, &tool->warnings, error);
    bool ok = reader && pick_columns(&by, reader_header(reader), &settings->by, error) &&
              ask(settings, reader_header(reader), &question, error) &&
              summarise_groups(tool, reader, &by, statistic, &question, error);
    reader_close(reader);
    free(by.columns);
    free(question.columns.columns);
    return ok;
}

static const ToolSpec spec = {
    .name = "recstat",
    .summary = "summarise records: counts, means with intervals, correlations, errors or a histogram",
    .example = "recstat --by p1_range,p2_range --mean score,duration corpus.rec",
    .run = run,
};

int main(int argc, char **argv)
{
    Settings settings = {0};
    const OptionGroup groups[] = {{options, &settings, NULL}, {0}};
    return tool_main(&spec, groups, argc, argv);
}
