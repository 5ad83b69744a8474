#include "search/eval/engine.h"

#include <math.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "search/eval/ask_tell.h"
#include "search/eval/command.h"
#include "search/eval/workers.h"

const Option engine_options[] = {
    OPTION_TEXT("eval", EngineOptions, eval, "COMMAND", NULL, "your game, as a filter that starts for each batch"),
    OPTION_TEXT("worker", EngineOptions, worker, "COMMAND", NULL,
                "your game, as a program that starts once and answers line by line"),
    OPTION_INTEGER("workers", EngineOptions, workers, 0, 1, WORKERS_MAX, "copies of the worker; by default 1"),
    OPTION_INTEGER("batch", EngineOptions, batch, 4096, 1, 1000000, "most records for one run of a command"),
    OPTION_INTEGER("retries", EngineOptions, retries, 0, 0, 1000,
                   "start a failed command or worker again on what it left undone"),
    OPTION_REAL("timeout", EngineOptions, timeout, NAN, 0.001, 1e7,
                "seconds allowed for a run of a command, or for one answer of a worker"),
    OPTIONS_END,
};

const Option ask_tell_options[] = {
    OPTION_PATH("ask", EngineOptions, ask, "write the next records to play here, and exit with status 4"),
    OPTION_PATH("tell", EngineOptions, tell, "take the results of the records that were asked for"),
    OPTIONS_END,
};

const char *engine_flag(const EngineOptions *options)
{
    if (options->eval || options->worker)
        return options->eval ? "--eval" : "--worker";
    return options->ask ? "--ask" : options->tell ? "--tell" : NULL;
}

bool engine_given(const EngineOptions *options)
{
    return engine_flag(options) != NULL;
}

const char *engine_name(const EngineOptions *options)
{
    if (options->eval || options->worker)
        return options->eval ? options->eval : options->worker;
    return engine_given(options) ? "--ask" : "";
}

bool engine_check(const EngineOptions *options, bool has_journal, Error *error)
{
    bool elsewhere = options->ask || options->tell;
    if (options->eval && options->worker)
        return fail_usage(error, "give --eval or --worker, not both");
    if (elsewhere && (options->eval || options->worker))
        return fail_usage(error, "with --ask and --tell the game runs elsewhere; leave out %s", engine_flag(options));
    if (elsewhere && !has_journal)
        return fail_usage(error, "%s needs --journal, which carries the search from one call to the next",
                          engine_flag(options));
    if (options->workers && !options->worker)
        return fail_usage(error, "--workers counts the copies of a --worker; give one");
    return true;
}

typedef struct {
    EngineLink link;
    bool *required;
    Evaluator way;
    atomic_bool doubted;
} Engine;

static void say_first_doubt(void *state, const char *message)
{
    Engine *engine = state;
    if (!atomic_exchange(&engine->doubted, true))
        note(engine->link.warnings, "%s: %s",
             engine->link.predicts ? "--surrogate" : engine_flag(&engine->link.options), message);
}

static bool run(void *state, Batch *batch, Error *error)
{
    const Engine *engine = state;
    return engine->way.run(engine->way.state, batch, error);
}

static void release(void *state)
{
    Engine *engine = state;
    if (engine->way.release)
        engine->way.release(engine->way.state);
    free(engine->required);
    free(engine);
}

static Engine *engine_new(Evaluator *evaluator, EngineLink link, Error *error)
{
    Engine *engine = NEW(Engine, 1, error);
    if (!engine)
        return NULL;
    *evaluator = (Evaluator){run, release, engine};
    size_t count = header_count(link.outcomes.names);
    if (!(engine->required = NEW(bool, count, error)))
        return NULL;
    for (size_t k = 0; k < count; k++)
        engine->required[k] = !link.outcomes.required || link.outcomes.required[k];
    engine->link = link;
    engine->link.doubts = (Notes){say_first_doubt, engine};
    engine->link.outcomes.required = engine->required;
    return engine;
}

bool engine_open(Evaluator *evaluator, const EngineOptions *options, Outcomes outcomes, const Notes *warnings,
                 Error *error)
{
    Engine *engine = engine_new(evaluator, (EngineLink){*options, outcomes, false, warnings, {0}}, error);
    if (!engine)
        return false;
    if (options->eval)
        return command_open(&engine->way, &engine->link, options->eval, error);
    return options->worker ? workers_open(&engine->way, &engine->link, error)
                           : ask_tell_open(&engine->way, &engine->link, error);
}

bool surrogate_open(Evaluator *evaluator, const char *command, const EngineOptions *options, Outcomes outcomes,
                    const Notes *warnings, Error *error)
{
    Engine *engine = engine_new(evaluator, (EngineLink){*options, outcomes, true, warnings, {0}}, error);
    return engine && command_open(&engine->way, &engine->link, command, error);
}
