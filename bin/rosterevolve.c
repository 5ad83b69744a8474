/* rosterevolve: balance a whole roster over a pool of levels. */
#include "design/balancer.h"

static const Option search_options[] = {
    OPTION_REAL("tolerance", Request, tolerance, 0.08, 0, 1e6, "a pairing has reached the goal within this distance"),
    OPTION_INTEGER("budget", Request, budget, 0, 1, BUDGET_MAX,
                   "most evaluations, the check included; by default 1500 for each pairing, or 120 with --eval"),
    OPTION_PATH("report", Request, report, "write the figures of every pairing here"),
    OPTIONS_END,
};

static const Option space_options[] = {
    OPTION_PATH("roster", Request, roster, "the classes to balance; by default the five of Team Fortress 2"),
    OPTION_LIST("lock", Request, lock, "NAME", "leave this class as it is"),
    OPTION_LIST("vary", Request, vary, "A,B", "change only these parameters, such as hp,damage"),
    OPTION_FLAG("stay-close", Request, stay_close, "give up a little balance for a smaller change"),
    OPTION_PATH("changes", Request, changes, "list what changed here: what, from, to"),
    OPTIONS_END,
};

static bool run(Tool *tool, void *request, Error *error)
{
    return session_run(tool, request, &balancer, error);
}

static const ToolSpec spec = {
    .name = "rosterevolve",
    .summary = "balance a roster over every ordered pairing on all the input levels",
    .example = "levelcat maps/*.txt | rosterevolve --roster classes.csv --lock heavy > balanced.tsv",
    .run = run,
};

int main(int argc, char **argv)
{
    Request request = {0};
    const OptionGroup groups[] = {
        {goal_options, &request, "the goal"},    {search_options, &request, NULL},
        {space_options, &request, "the space"},  {evaluator_options, &request, "the evaluators"},
        {rule_options, &request.rules, "rules"}, {0},
    };
    return tool_main(&spec, groups, argc, argv);
}
