#include "games/staged.h"

#include "base/memory.h"

enum { OWN_GROUPS_MAX = 8 };

static const Option game_options[] = {
    OPTION_TEXT("g,game", Staged, game, "NAME", NULL, "the game of records that name none, and of --list-rules"),
    OPTIONS_END,
};

typedef struct {
    const Staged *staged;
    const Game *game;
    const Stage *stage;
    void *state;
    Column game_column;
    Rulebook book;
} Run;

int staged_main(const ToolSpec *spec, const OptionGroup *groups, Staged *staged, int argc, char **argv)
{
    OptionGroup all[OWN_GROUPS_MAX + GAMES_MAX + 3] = {0};
    size_t count = 0;
    for (; count < OWN_GROUPS_MAX && groups[count].options; count++)
        all[count] = groups[count];
    all[count++] = (OptionGroup){game_options, staged, "rules"};
    all[count++] = (OptionGroup){rule_options, &staged->rules, NULL};
    Error ignored; /* staged_run reports a missing state */
    for (size_t i = 0; games[i]; i++) {
        const Stage *stage = games[i]->stages[staged->kind];
        staged->states[i] = stage ? allocate(1, stage->state_size, &ignored) : NULL;
        if (staged->states[i] && stage->options)
            all[count++] = (OptionGroup){stage->options, staged->states[i], games[i]->name};
    }
    int status = tool_main(spec, all, argc, argv);
    for (size_t i = 0; games[i]; i++)
        free(staged->states[i]);
    return status;
}

static bool plan_stage(void *context, Plan *plan, Error *error)
{
    Run *run = context;
    run->game_column = header_find(plan->in, "game");
    return run->stage->plan(run->state, plan, &run->staged->request, error) &&
           rulebook_open(&run->book, run->game->rules, &run->staged->rules, plan->in, plan->out, error);
}

static bool apply_stage(const void *context, Job *job, Error *error)
{
    const Run *run = context;
    RuleValues rules;
    return games_confirm(run->game, job->in, run->game_column, error) &&
           rulebook_read(&run->book, job->in, &rules, error) &&
           run->stage->apply(run->state, &(StageJob){job, &rules, &run->book}, error);
}

static void release_workspace(void *context, void *workspace)
{
    const Run *run = context;
    if (run->stage->release_workspace)
        run->stage->release_workspace(workspace);
}

/* The first option of a game's stage that the user gave, or NULL. */
static const char *given_option(const Tool *tool, const Stage *stage)
{
    for (const Option *option = stage ? stage->options : NULL; option && option->name; option++)
        if (tool_given(tool, option_long_name(option)))
            return option_long_name(option);
    return NULL;
}

static bool choose_stage(const Tool *tool, const Record *first, Run *run, Error *error)
{
    const Staged *staged = run->staged;
    const char *game = staged->game;
    for (size_t i = 0; games[i] && !game && !first; i++) /* with no records, the options tell the game */
        if (given_option(tool, games[i]->stages[staged->kind]))
            game = games[i]->name;
    run->game = games_of(first, game, error);
    if (!run->game)
        return false;
    for (size_t i = 0; games[i]; i++) {
        const char *option = given_option(tool, games[i]->stages[staged->kind]);
        if (games[i] == run->game)
            run->state = staged->states[i];
        else if (option)
            return fail_usage(error, "--%s is for %s records, and these are %s records", option, games[i]->name,
                              run->game->name);
    }
    run->stage = run->game->stages[staged->kind];
    if (!run->stage)
        return fail(error, "%s has nothing to do for the game %s", tool->name, run->game->name);
    return run->state || fail(error, "out of memory");
}

bool staged_run(const Tool *tool, Staged *staged, Error *error)
{
    if (staged->rules.list) {
        const Game *game = games_of(NULL, staged->game, error);
        return game && rules_list(game->rules, tool, error);
    }
    Run run = {.staged = staged};
    const Record *first = NULL;
    Reader *reader = reader_open(&tool->arguments.operands, &tool->warnings, error);
    bool ok = reader && reader_peek(reader, &first, error) && choose_stage(tool, first, &run, error);
    if (ok) {
        const Filter filter = {run.stage->unit, plan_stage, NULL, apply_stage, release_workspace};
        ok = filter_run_on(tool, reader, &filter, &run, error);
        if (run.stage->release)
            run.stage->release(run.state);
    }
    reader_close(reader);
    return ok;
}
