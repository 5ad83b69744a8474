/* A growing string of bytes, always followed by a NUL. {0} is an empty buffer. Running out of
 * memory sets `failed` and makes later calls do nothing, so check once, with buffer_check. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stddef.h>

#include "base/error.h"

typedef struct {
    char *data; /* NULL until something is added; see buffer_text */
    size_t length, capacity;
    bool failed;
} Buffer;

/* Lengthens the buffer and returns the new, unset bytes, or NULL. */
char *buffer_extend(Buffer *buffer, size_t count);
void buffer_add(Buffer *buffer, const void *bytes, size_t count);
void buffer_add_char(Buffer *buffer, char c);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* Adds text so that it stays text in XML and HTML, in attributes too. */
void buffer_add_markup(Buffer *buffer, const char *text);

/* Keeps the first `length` bytes. */
void buffer_cut(Buffer *buffer, size_t length);
/* Removes the first `count` bytes. */
void buffer_drop(Buffer *buffer, size_t count);
const char *buffer_text(const Buffer *buffer);
bool buffer_check(const Buffer *buffer, Error *error);
void buffer_free(Buffer *buffer);

#endif
