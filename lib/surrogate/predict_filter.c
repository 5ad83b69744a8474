#include "surrogate/predict_filter.h"

#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "surrogate/input_columns.h"

enum { CHUNK = 2 * PASS_ROWS };

/* A warning that may hold for every record is given once, for the first, with a count. */
typedef struct {
    size_t count, first, last; /* records; the numbers of the first and the last */
    char message[512];
} Repeated;

enum { OTHER_RULES, FAR_OUTSIDE, REPEATED_KINDS };

typedef struct {
    const Surrogate *surrogate;
    const PredictionHook *hook;
    InputColumns columns;
    Column predictions[TARGETS_MAX];
    Repeated warnings[REPEATED_KINDS];
} PredictFilter;

/* One thread's chunk. */
typedef struct {
    Predictor predictor;
    float *inputs;
    uint8_t *levels;
    Example examples[CHUNK];
    float outputs[CHUNK * TARGETS_MAX];
    size_t good; /* how many records were read before the first bad one */
    Error fault; /* of that one */
    Repeated warnings[REPEATED_KINDS];
} Work;

typedef struct {
    Repeated *repeated;
    const Job *job;
} Occurrence;

/* A thread meets its records in their order. */
static void count_warning(void *context, const char *message)
{
    const Occurrence *occurrence = context;
    Repeated *repeated = occurrence->repeated;
    const Job *job = occurrence->job;
    if (repeated->count == 0) {
        repeated->first = job->number;
        snprintf(repeated->message, sizeof repeated->message, "%s:%zu: %s", job->in->source, job->in->line, message);
    } else if (repeated->first == job->number) {
        size_t length = strlen(repeated->message);
        snprintf(repeated->message + length, sizeof repeated->message - length, "; %s", message);
    }
    repeated->count += repeated->count == 0 || repeated->last != job->number;
    repeated->last = job->number;
}

static void merge_warnings(Repeated *all, const Repeated *some)
{
    size_t count = all->count + some->count;
    if (some->count && (!all->count || some->first < all->first))
        *all = *some;
    all->count = count;
}

static bool plan(void *context, Plan *plan, Error *error)
{
    PredictFilter *filter = context;
    const Schema *schema = surrogate_schema(filter->surrogate);
    plan->chunk = CHUNK;
    plan->workspace = sizeof(Work);
    if (!input_columns_open(&filter->columns, schema, plan->in, plan->first, &plan->tool->warnings, error))
        return false;
    for (size_t i = 0; i < schema_target_count(schema); i++)
        if (!header_add_joined(plan->out, "pred_", schema->targets.list.items[i], &filter->predictions[i], error))
            return false;
    return !filter->hook || filter->hook->plan(filter->hook->context, plan, error);
}

static void work_free(Work *work)
{
    predictor_free(&work->predictor);
    free(work->inputs);
    free(work->levels);
    memset(work, 0, sizeof *work);
}

static void release(void *context, void *workspace)
{
    PredictFilter *filter = context;
    Work *work = workspace;
    for (size_t kind = 0; kind < REPEATED_KINDS; kind++)
        merge_warnings(&filter->warnings[kind], &work->warnings[kind]);
    work_free(work);
}

static bool work_create(Work *work, const Surrogate *surrogate, Error *error)
{
    const Schema *schema = surrogate_schema(surrogate);
    if (predictor_create(&work->predictor, surrogate_network(surrogate), surrogate_filters(surrogate), error) &&
        (work->inputs = allocate(CHUNK, schema_input_count(schema) * sizeof(float), error)) &&
        (work->levels = allocate(CHUNK, plane_byte_count(schema->planes), error)))
        return true;
    work_free(work);
    return false;
}

static bool preview(const void *context, void *workspace, const Record *const *records, size_t count, Error *error)
{
    const PredictFilter *filter = context;
    const Schema *schema = filter->columns.schema;
    Work *work = workspace;
    if (!work->levels && !work_create(work, filter->surrogate, error))
        return false;
    for (work->good = 0; work->good < count; work->good++) {
        float *inputs = work->inputs + work->good * schema_input_count(schema);
        uint8_t *level = work->levels + work->good * plane_byte_count(schema->planes);
        if (!input_columns_read(&filter->columns, records[work->good], inputs, level, &work->fault))
            break;
        work->examples[work->good] = (Example){inputs, level, false};
    }
    predictor_run(&work->predictor, work->examples, work->good, work->outputs);
    return true;
}

static bool apply(const void *context, Job *job, Error *error)
{
    const PredictFilter *filter = context;
    const Schema *schema = filter->columns.schema;
    Work *work = job->workspace;
    if (job->position >= work->good) {
        *error = work->fault;
        return false;
    }
    input_columns_watch(&filter->columns, job->in,
                        &(Notes){count_warning, &(Occurrence){&work->warnings[OTHER_RULES], job}});
    network_warn_if_outside(surrogate_network(filter->surrogate), work->examples[job->position].inputs,
                            &(Notes){count_warning, &(Occurrence){&work->warnings[FAR_OUTSIDE], job}});
    Prediction prediction = {job->in, job_emit(job), work->examples[job->position], &work->predictor};
    for (size_t target = 0, targets = schema_target_count(schema); target < targets; target++) {
        double value = schema_natural(schema, target, work->outputs[job->position * targets + target]);
        if (!isfinite(value))
            return fail_at(job->in, error, "the prediction overflows; these inputs are far from the model's corpus");
        record_set_digits(prediction.out, filter->predictions[target], value, PREDICTION_DIGITS);
    }
    return !filter->hook || filter->hook->apply(filter->hook->context, &prediction, error);
}

Surrogate *predict_filter_load(const char *path, Error *error)
{
    if (!path)
        error_set(error, STATUS_USAGE, "give the model with -m FILE; cnntrain makes one");
    return path ? surrogate_load(path, error) : NULL;
}

bool predict_filter_run(const Tool *tool, const Surrogate *surrogate, const PredictionHook *hook, Error *error)
{
    static const Filter filter = {.plan = plan, .preview = preview, .apply = apply, .release = release};
    PredictFilter context = {.surrogate = surrogate, .hook = hook};
    bool ok = filter_run(tool, &filter, &context, error);
    for (const Repeated *warning = context.warnings; warning < context.warnings + REPEATED_KINDS; warning++)
        if (warning->count > 1)
            note(&tool->warnings, "%s (%zu such records in all)", warning->message, warning->count);
        else if (warning->count)
            note(&tool->warnings, "%s", warning->message);
    return ok;
}
