/* What a learner trains on: merged pairs, and every object's features scaled as the objects of those
 * pairs suggest. A Lesson owns its arrays, and needs lesson_free whether or not it was made. */
#ifndef RANK_LESSON_H
#define RANK_LESSON_H

#include "rank/pairs.h"

#define SCALINGS "minmax|zscore|none"
typedef enum { SCALE_MINMAX, SCALE_ZSCORE, SCALE_NONE } Scaling;

enum { LANES = 8 }; /* rows of doubles are padded with zeros to a multiple of this */

static inline size_t padded(size_t count)
{
    return (count + LANES - 1) / LANES * LANES;
}

typedef struct {
    size_t objects, stride;    /* stride = padded(objects) */
    double *offsets, *factors; /* [feature]: scaled = (value - offset) * factor; a constant has factor 0 */
    double *columns;           /* [feature][stride] */
    bool *trained;             /* [object]: whether it is in a pair */
    Tallies pairs;
    size_t pair_total; /* repeats included */
} Lesson;

bool lesson_make(Lesson *lesson, const Study *study, const Pairs *training, Scaling scaling, Error *error);
void lesson_free(Lesson *lesson);

static inline const double *lesson_column(const Lesson *lesson, size_t feature)
{
    return lesson->columns + feature * lesson->stride;
}

#endif
