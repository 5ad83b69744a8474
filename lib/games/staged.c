#include "games/staged.h"

#include <string.h>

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

/* Plans with a copy of the state, which holds the options. */
static bool takes_header(const Tool *tool, const Staged *staged, size_t game, const Header *header)
{
    const Stage *stage = games[game]->stages[staged->kind];
    Error ignored;
    void *state = staged->states[game] ? allocate(1, stage->state_size, &ignored) : NULL;
    if (!state)
        return false;
    memcpy(state, staged->states[game], stage->state_size);
    Header out = {0};
    Plan plan = {.tool = tool, .in = header, .out = &out};
    bool ok = header_unite(&out, header, &ignored) && stage->plan(state, &plan, &staged->request, &ignored);
    if (stage->release)
        stage->release(state);
    header_free(&out);
    free(state);
    return ok;
}

/* With no record to name the game, the options tell it, or else the columns do. NULL for the default. */
static const char *guess_game(const Tool *tool, const Staged *staged, const Header *header)
{
    for (size_t i = 0; games[i]; i++)
        if (given_option(tool, games[i]->stages[staged->kind]))
            return games[i]->name;
    for (size_t i = 0; games[i] && header_find(header, "game") != NO_COLUMN; i++)
        if (takes_header(tool, staged, i, header))
            return games[i]->name;
    return NULL;
}

static bool choose_stage(const Tool *tool, const Header *header, const Record *first, Run *run, Error *error)
{
    const Staged *staged = run->staged;
    const char *game = staged->game || first ? staged->game : guess_game(tool, staged, header);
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
    staged->rules.warnings = &tool->warnings;
    Run run = {.staged = staged};
    const Record *first = NULL;
    Reader *reader = reader_open(&tool->arguments.operands, &tool->warnings, error);
    bool ok =
        reader && reader_peek(reader, &first, error) && choose_stage(tool, reader_header(reader), first, &run, error);
    if (ok) {
        const Filter filter = {run.stage->unit, plan_stage, NULL, apply_stage, release_workspace};
        ok = filter_run_on(tool, reader, &filter, &run, error);
        if (run.stage->release)
            run.stage->release(run.state);
    }
    reader_close(reader);
    return ok;
}
