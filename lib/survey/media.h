/* Video, image and sound files: their types, their identity, and the parts that a Range header asks for. */
#ifndef SURVEY_MEDIA_H
#define SURVEY_MEDIA_H

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"

/* Such as "video/mp4", by the name's extension, or NULL. */
const char *media_type(const char *path);
/* Opens a regular file, and returns its descriptor or -1. */
int media_open(const char *path, uint64_t *size, Error *error);
/* The file's type, size and a hash of both its ends: enough to notice that it was replaced, without reading
 * hours of video at each start. A NULL type is refused. The caller owns the result. */
json_t *media_describe(const char *path, const char *type, Error *error);

typedef enum { RANGE_WHOLE, RANGE_PART, RANGE_UNSATISFIABLE } RangeKind;

/* As RFC 9110 allows, a header that is absent (NULL), malformed or lists several ranges gets the whole. */
RangeKind media_range(const char *header, uint64_t size, uint64_t *start, uint64_t *length);

#endif
