/* Shared by the libFuzzer harnesses; `make fuzz` builds and runs them. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/decoder.h"
#include "record/table.h"
#include "record/writer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A broken property is a finding, like a crash. */
#define MUST(condition)                                                                                                \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

static inline bool fuzz_table(Table *table, const void *data, size_t size)
{
    Error error;
    return table_from_reader(table, reader_from_input(input_from_memory(data, size, "fuzz", &error), NULL, &error),
                             &error);
}

static inline bool fuzz_text(Buffer *text, const void *data, size_t size)
{
    Error error;
    Input *input = input_from_memory(data, size, "fuzz", &error);
    bool ok = input && decode_all(input, 1 << 20, text, &error);
    input_close(input);
    return ok;
}

#endif
