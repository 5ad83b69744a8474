/* Bytes to standard output, or to a file that appears whole or not at all. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/buffer.h"

typedef struct Output Output;

/* NULL and "-" are standard output. */
Output *output_open(const char *path, Error *error);
/* To a descriptor that the caller keeps; `name` is for messages. */
Output *output_to_descriptor(int descriptor, const char *name, Error *error);
bool output_is_terminal(const Output *output);
bool output_write(Output *output, const void *bytes, size_t count, Error *error);
bool output_flush(Output *output, Error *error);
/* Frees the output, which may be NULL. If `ok`, puts the file in place and returns whether that
 * worked; if not, leaves any older file as it was and returns false. */
bool output_close(Output *output, bool ok, Error *error);

/* Checks the buffer, then opens, writes and closes. */
bool output_save(const char *path, const Buffer *contents, Error *error);

#endif
