/* cnnpredict: add a surrogate's predictions to each record. */
#include "net/forecast.h"

typedef struct {
    const char *model;
} Settings;

static const Option options[] = {
    OPTION_PATH("m,model", Settings, model, "the surrogate, from cnntrain"),
    OPTIONS_END,
};

static bool plan(void *forecast, Plan *plan, Error *error)
{
    plan->workspace = sizeof(ForecastWork);
    return forecast_plan(forecast, plan, error);
}

static bool preview(const void *forecast, void *work, const Record *const *records, size_t count, Error *error)
{
    return forecast_preview(forecast, work, records, count, error);
}

static bool apply(const void *forecast, Job *job, Error *error)
{
    return forecast_emit(forecast, job->workspace, job, error) != NULL;
}

static void release(void *forecast, void *work)
{
    (void)forecast;
    forecast_release(work);
}

static bool run(Tool *tool, void *values, Error *error)
{
    static const Filter filter = {.plan = plan, .preview = preview, .apply = apply, .release = release};
    const Settings *settings = values;
    if (!settings->model)
        return fail_usage(error, "give the model with -m FILE; cnntrain makes one");
    Surrogate *surrogate = surrogate_load(settings->model, error);
    Forecast forecast = {.surrogate = surrogate};
    bool ok = surrogate && filter_run(tool, &filter, &forecast, error);
    surrogate_free(surrogate);
    return ok;
}

static const ToolSpec spec = {
    .name = "cnnpredict",
    .summary = "predict each record's outcomes with a surrogate",
    .example = "levelcat arena.txt | classgen --all | featurize | cnnpredict -m shooter.model",
    .run = run,
};

int main(int argc, char **argv)
{
    Settings settings = {0};
    const OptionGroup groups[] = {{options, &settings, NULL}, {0}};
    return tool_main(&spec, groups, argc, argv);
}
