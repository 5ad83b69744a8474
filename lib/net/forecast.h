/* What filters that apply a surrogate share: its columns, and predictions for a chunk of records. */
#ifndef NET_FORECAST_H
#define NET_FORECAST_H

#include "net/binding.h"
#include "net/predictor.h"
#include "net/surrogate.h"
#include "record/filter.h"

/* All the digits that a float is good for. */
enum { PREDICTION_DIGITS = 7 };

/* Shared by the threads. The caller loads and frees the surrogate. */
typedef struct {
    const Surrogate *surrogate;
    Binding binding;
    Column predictions[TARGETS_MAX];
} Forecast;

/* One thread's. {0} is ready for use. */
typedef struct {
    Predictor predictor;
    Example *examples; /* of the chunk's records */
    float *inputs, *outputs;
    uint8_t *levels;
    size_t good; /* how many of the chunk's records were read before the first bad one */
    Error fault; /* of that one */
} ForecastWork;

enum { FORECAST_CHUNK = 2 * PASS_ROWS };

/* Finds the inputs, and adds pred_NAME for each target. The caller may then lower plan->chunk. */
bool forecast_plan(Forecast *forecast, Plan *plan, Error *error);
bool forecast_preview(const Forecast *forecast, ForecastWork *work, const Record *const *records, size_t count,
                      Error *error);
/* The job's record with its predictions, or NULL. */
Record *forecast_emit(const Forecast *forecast, const ForecastWork *work, Job *job, Error *error);
void forecast_release(ForecastWork *work);

#endif
