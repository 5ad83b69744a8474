#include "net/forecast.h"

#include <math.h>

#include "base/memory.h"

bool forecast_plan(Forecast *forecast, Plan *plan, Error *error)
{
    const Schema *schema = surrogate_schema(forecast->surrogate);
    plan->chunk = FORECAST_CHUNK;
    if (!binding_open(&forecast->binding, schema, plan->in, plan->first, &plan->tool->warnings, error))
        return false;
    for (size_t i = 0; i < schema_target_count(schema); i++)
        if (!header_add_joined(plan->out, "pred_", schema->targets.list.items[i], &forecast->predictions[i], error))
            return false;
    return true;
}

static bool work_create(ForecastWork *work, const Surrogate *surrogate, Error *error)
{
    const Schema *schema = surrogate_schema(surrogate);
    forecast_release(work);
    return predictor_create(&work->predictor, surrogate_network(surrogate), surrogate_filters(surrogate), error) &&
           (work->inputs = NEW(float, schema_input_count(schema) * FORECAST_CHUNK, error)) &&
           (work->outputs = NEW(float, schema_target_count(schema) * FORECAST_CHUNK, error)) &&
           (work->levels = NEW(uint8_t, plane_byte_count(schema->planes) * FORECAST_CHUNK, error)) &&
           (work->examples = NEW(Example, FORECAST_CHUNK, error));
}

bool forecast_preview(const Forecast *forecast, ForecastWork *work, const Record *const *records, size_t count,
                      Error *error)
{
    const Schema *schema = forecast->binding.schema;
    if (!work->examples && !work_create(work, forecast->surrogate, error))
        return false;
    for (work->good = 0; work->good < count; work->good++) {
        float *inputs = work->inputs + work->good * schema_input_count(schema);
        uint8_t *level = work->levels + work->good * plane_byte_count(schema->planes);
        if (!binding_read(&forecast->binding, records[work->good], inputs, level, &work->fault))
            break;
        work->examples[work->good] = (Example){inputs, level, false};
    }
    predictor_run(&work->predictor, work->examples, work->good, work->outputs);
    return true;
}

Record *forecast_emit(const Forecast *forecast, const ForecastWork *work, Job *job, Error *error)
{
    const Schema *schema = forecast->binding.schema;
    size_t targets = schema_target_count(schema);
    if (job->position >= work->good) {
        *error = work->fault;
        return NULL;
    }
    binding_watch(&forecast->binding, job->in, &job->warnings);
    Record *out = job_emit(job);
    for (size_t target = 0; target < targets; target++) {
        double value = schema_natural(schema, target, work->outputs[job->position * targets + target]);
        if (!isfinite(value)) {
            (void)fail_at(job->in, error, "the prediction overflows; these inputs are far from the model's corpus");
            return NULL;
        }
        record_set_digits(out, forecast->predictions[target], value, PREDICTION_DIGITS);
    }
    return out;
}

void forecast_release(ForecastWork *work)
{
    predictor_free(&work->predictor);
    free(work->examples);
    free(work->inputs);
    free(work->outputs);
    free(work->levels);
    *work = (ForecastWork){0};
}
