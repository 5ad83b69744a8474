/* Bytes from a file, standard input or memory. Gzip is recognised, unpacked and checked to its last
 * byte. */
#ifndef BASE_INPUT_H
#define BASE_INPUT_H

#include "base/buffer.h"

typedef struct Input Input;

/* NULL and "-" are standard input. */
Input *input_open(const char *path, Error *error);
/* Borrows the bytes. `name` is for messages. */
Input *input_from_memory(const void *bytes, size_t count, const char *name, Error *error);
const char *input_name(const Input *input);
/* Reads from 1 to `size` bytes; *count is 0 at the end alone. */
bool input_read(Input *input, void *bytes, size_t size, size_t *count, Error *error);
/* Appends the rest to `contents`, and refuses more than `limit` bytes. */
bool input_read_all(Input *input, size_t limit, Buffer *contents, Error *error);
void input_close(Input *input);

/* A whole file. */
bool input_load(const char *path, size_t limit, Buffer *contents, Error *error);

#endif
