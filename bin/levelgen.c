/* levelgen: generate levels, from the rules alone or from a row of rules for each. */
#include "games/games.h"

typedef struct {
    long count, first;
    const char *game_name;
    RuleOptions rules;

    const Game *game;
    Rulebook book;
    Column given_id, given_game, id, game_column, level;
} Settings;

static const Option options[] = {
    OPTION_INTEGER("n,count", Settings, count, 1, 0, 1e12, "levels to make; with a FILE, for each of its rows"),
    OPTION_INTEGER("first", Settings, first, 1, 0, 1e15, "the id of the first level"),
    OPTION_TEXT("g,game", Settings, game_name, "NAME", NULL, "shooter (the default) or platformer"),
    OPTIONS_END,
};

static bool plan(void *context, Plan *plan, Error *error)
{
    Settings *settings = context;
    const Game *game = settings->game = games_of(plan->first, settings->game_name, error);
    if (!game)
        return false;
    if (!game->levels || !game->levels->generate)
        return fail(error, "the game %s has no level generator", game->name);
    settings->given_id = header_find(plan->in, "id");
    settings->given_game = header_find(plan->in, "game");
    if (settings->given_id != NO_COLUMN && tool_given(plan->tool, "first"))
        return fail_usage(error, "--first does not apply: the rows have ids of their own");
    for (Column column = 0; column < header_count(plan->in); column++) {
        const char *name = header_name(plan->in, column);
        if (rules_find(game->rules, name))
            return fail(error, "%s:%zu: to set the rule %s, name the column rule_%s", plan->in->source, plan->in->line,
                        name, name);
    }
    plan->copies = (size_t)settings->count;
    plan->workspace = sizeof(Buffer);
    return game_drop_stale(game, plan->out, error) && header_add(plan->out, "id", &settings->id, error) &&
           header_add(plan->out, "game", &settings->game_column, error) &&
           header_add(plan->out, "level", &settings->level, error) &&
           rulebook_open(&settings->book, game->rules, &settings->rules, plan->in, plan->out, error);
}

/* A row's own id is kept. Several levels from one row are told apart as ID-1, ID-2, ... */
static bool set_id(const Settings *settings, const Job *job, Record *out, Error *error)
{
    Buffer *text = job->workspace;
    if (settings->given_id == NO_COLUMN) {
        record_set_integer(out, settings->id, settings->first + (long)job->number * settings->count + (long)job->copy);
    } else if (!record_has(job->in, settings->given_id)) {
        return fail_at(job->in, error, "id is empty; give every row one, or leave the column out");
    } else if (settings->count > 1) {
        buffer_cut(text, 0);
        buffer_printf(text, "%s-%zu", record_text(job->in, settings->given_id), job->copy + 1);
        record_set(out, settings->id, buffer_text(text));
    }
    return true;
}

static bool generate(const void *context, Job *job, Error *error)
{
    const Settings *settings = context;
    RuleValues rules;
    Record *out = job_emit(job);
    if (!games_confirm(settings->game, job->in, settings->given_game, error) ||
        !rulebook_read(&settings->book, job->in, &rules, error) || !set_id(settings, job, out, error))
        return false;
    record_set(out, settings->level, "");
    Random random = record_random(out, job->tool->seed, "levelgen");
    Buffer *level = job->workspace;
    buffer_cut(level, 0);
    if (!settings->game->levels->generate(&rules, &random, level, error) || !buffer_check(level, error))
        return record_blame(job->in, error);
    record_set(out, settings->game_column, settings->game->name);
    record_set_bytes(out, settings->level, level->data, level->length);
    rulebook_write(&settings->book, &rules, out);
    return true;
}

static void release(void *context, void *workspace)
{
    (void)context;
    buffer_free(workspace);
}

static bool run(Tool *tool, void *context, Error *error)
{
    static const Filter filter = {.unit = "levels", .plan = plan, .apply = generate, .release = release};
    Settings *settings = context;
    settings->rules.warnings = &tool->warnings;
    if (settings->rules.list) {
        const Game *game = games_of(NULL, settings->game_name, error);
        return game && rules_list(game->rules, tool, error);
    }
    return tool->arguments.operands.count ? filter_run(tool, &filter, settings, error)
                                          : filter_run_on(tool, NULL, &filter, settings, error);
}

static const ToolSpec spec = {
    .name = "levelgen",
    .summary = "generate levels; a FILE, or -, gives a row of rule_NAME columns for each level",
    .example = "levelgen -n 3 --set powerup_chance=0.6 | leveldraw",
    .run = run,
};

int main(int argc, char **argv)
{
    Settings settings = {0};
    const OptionGroup groups[] = {{options, &settings, NULL}, {rule_options, &settings.rules, "rules"}, {0}};
    return tool_main(&spec, groups, argc, argv);
}
