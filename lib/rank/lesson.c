#include "rank/lesson.h"

#include <math.h>

#include "base/maths.h"
#include "base/memory.h"
#include "base/summary.h"

static void fit_scaling(Lesson *lesson, const Study *study, size_t feature, Scaling scaling)
{
    Summary summary = {0};
    double low = INFINITY, high = -INFINITY;
    for (size_t object = 0; object < lesson->objects; object++) {
        if (!lesson->trained[object])
            continue;
        double value = study_value(study, object, feature);
        summary_add(&summary, value);
        low = MIN(low, value);
        high = MAX(high, value);
    }
    double offsets[] = {low, summary.mean, 0};
    double spreads[] = {high - low, sqrt(summary.squares / (double)summary.count), 1};
    lesson->offsets[feature] = offsets[scaling];
    lesson->factors[feature] = spreads[scaling] > 1 / FEATURE_MAX ? 1 / spreads[scaling] : 0;
}

bool lesson_make(Lesson *lesson, const Study *study, const Pairs *training, Scaling scaling, Error *error)
{
    size_t objects = study_objects(study), features = study_features(study);
    *lesson = (Lesson){.objects = objects, .stride = padded(objects), .pair_total = training->count};
    bool *seen = lesson->trained = NEW(bool, objects, error);
    bool ok = seen && (lesson->offsets = NEW(double, features, error)) &&
              (lesson->factors = NEW(double, features, error)) &&
              (lesson->columns = NEW(double, features * lesson->stride, error)) &&
              pairs_tally(training, &lesson->pairs, error);
    for (size_t i = 0; ok && i < training->count; i++)
        seen[training->items[i].preferred] = seen[training->items[i].other] = true;
    for (size_t feature = 0; ok && feature < features; feature++) {
        fit_scaling(lesson, study, feature, scaling);
        for (size_t object = 0; object < objects; object++)
            lesson->columns[feature * lesson->stride + object] =
                (study_value(study, object, feature) - lesson->offsets[feature]) * lesson->factors[feature];
    }
    return ok;
}

void lesson_free(Lesson *lesson)
{
    free(lesson->trained);
    free(lesson->offsets);
    free(lesson->factors);
    free(lesson->columns);
    free(lesson->pairs.items);
    *lesson = (Lesson){0};
}
