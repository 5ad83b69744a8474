/* Records from files of any encoding, told apart by content: text, gzipped text, binary, or a table
 * that a spreadsheet saved. Several files, or several outputs joined by cat, must share one header.
 * Records borrow their header and file name from the reader. */
#ifndef RECORD_READER_H
#define RECORD_READER_H

#include "base/input.h"
#include "record/record.h"

typedef struct Reader Reader;
typedef bool (*Visit)(void *context, const Record *record, Error *error);

/* No paths, or "-", is standard input. Reads the header; an empty input is an error. */
Reader *reader_open(const TextList *paths, const Notes *notes, Error *error);
Reader *reader_open_file(const char *path, const Notes *notes, Error *error);
/* Takes over the input, even when it fails. A NULL input is passed on as a failure. */
Reader *reader_from_input(Input *input, const Notes *notes, Error *error);

const Header *reader_header(const Reader *reader);
/* Where its warnings go; may be NULL. */
const Notes *reader_notes(const Reader *reader);
/* *got is false at the end. */
bool reader_next(Reader *reader, Record *record, bool *got, Error *error);
/* The record that reader_next will give, or NULL at the end. */
bool reader_peek(Reader *reader, const Record **record, Error *error);
/* Calls visit for each remaining record, in order. */
bool reader_each(Reader *reader, Visit visit, void *context, Error *error);
/* The share of the input read so far, or 0 where its size is unknown. */
double reader_share(const Reader *reader);
void reader_close(Reader *reader);

#endif
