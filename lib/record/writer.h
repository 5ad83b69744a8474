/* Records to text, binary or a spreadsheet's CSV. */
#ifndef RECORD_WRITER_H
#define RECORD_WRITER_H

#include "base/output.h"
#include "base/tool.h"
#include "record/record.h"

typedef enum { FORMAT_TEXT, FORMAT_BINARY, FORMAT_CSV } RecordFormat;

typedef struct Writer Writer;

/* Writes the header. A NULL path is standard output. */
Writer *writer_open(const char *path, RecordFormat format, const Header *header, Error *error);
/* As the tool's -o and -b ask. */
Writer *writer_for_tool(const Tool *tool, const Header *header, Error *error);
bool writer_put(Writer *writer, const Record *record, Error *error);
/* `count` records that encode_record made in the writer's format. */
bool writer_put_encoded(Writer *writer, const Buffer *encoded, size_t count, Error *error);
/* Passes on what text there is; binary waits for its block to fill. */
bool writer_flush(Writer *writer, Error *error);
/* Like output_close: frees the writer, which may be NULL, and completes the file only if `ok`. */
bool writer_close(Writer *writer, bool ok, Error *error);

/* Each appends to a buffer. As text, a header and its records make a whole table. */
void encode_header(const Header *header, RecordFormat format, Buffer *bytes);
void encode_record(const Record *record, RecordFormat format, Buffer *bytes);

#endif
