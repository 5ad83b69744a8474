#include "record/reader.h"

#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "record/formats/binary.h"
#include "record/formats/textual.h"

struct Reader {
    TextList paths;
    size_t opened;  /* of the paths */
    TextList files; /* the names that records borrow */
    const Notes *notes;
    Header header;

    Input *input; /* NULL after the last */
    Header own;   /* the open file's header, equal to `header` */
    bool is_binary;
    BinaryReader binary;
    TextReader text;

    Record peeked;
    bool has_peeked;
};

static void close_file(Reader *reader)
{
    binary_reader_close(&reader->binary);
    text_reader_close(&reader->text);
    header_free(&reader->own);
    input_close(reader->input);
    reader->input = NULL;
}

static const char *file_name(const Reader *reader)
{
    return reader->files.items[reader->files.count - 1];
}

static bool read_header(Reader *reader, Error *error)
{
    const Buffer *start = NULL;
    if (!input_peek(reader->input, BINARY_MAGIC_SIZE, &start, error))
        return false;
    reader->is_binary = binary_recognise(start);
    return reader->is_binary ? binary_reader_open(&reader->binary, reader->input, &reader->own, error)
                             : text_reader_open(&reader->text, reader->input, reader->notes, &reader->own, error);
}

static bool enter_file(Reader *reader, Input *input, Error *error)
{
    reader->input = input;
    if (!input || !text_list_add(&reader->files, input_name(input), strlen(input_name(input)), error) ||
        !read_header(reader, error))
        return false;
    reader->own.source = file_name(reader);
    if (reader->files.count == 1)
        return header_unite(&reader->header, &reader->own, error);
    return header_equal(&reader->header, &reader->own) ||
           fail(error, "%s:%zu: the header differs from that of %s; name the files to reccat to unite their columns",
                file_name(reader), reader->own.line, reader->header.source);
}

Reader *reader_from_input(Input *input, const Notes *notes, Error *error)
{
    Reader *reader = input ? NEW(Reader, 1, error) : NULL;
    if (!reader) {
        input_close(input);
        return NULL;
    }
    reader->notes = notes;
    if (enter_file(reader, input, error))
        return reader;
    reader_close(reader);
    return NULL;
}

Reader *reader_open_file(const char *path, const Notes *notes, Error *error)
{
    if ((!path || strcmp(path, "-") == 0) && isatty(STDIN_FILENO))
        note(notes, "reading records from the terminal; end them with Ctrl-D, or see --help");
    return reader_from_input(input_open(path, error), notes, error);
}

Reader *reader_open(const TextList *paths, const Notes *notes, Error *error)
{
    Reader *reader = reader_open_file(paths && paths->count ? paths->items[0] : NULL, notes, error);
    for (size_t i = 1; reader && paths && i < paths->count; i++)
        if (!text_list_add(&reader->paths, paths->items[i], strlen(paths->items[i]), error)) {
            reader_close(reader);
            return NULL;
        }
    return reader;
}

const Notes *reader_notes(const Reader *reader)
{
    return reader->notes;
}

const Header *reader_header(const Reader *reader)
{
    return &reader->header;
}

static bool read_record(Reader *reader, Record *record, bool *got, Error *error)
{
    for (*got = false; reader->input;) {
        if (!(reader->is_binary ? binary_reader_next(&reader->binary, record, got, error)
                                : text_reader_next(&reader->text, record, got, error)))
            return false;
        if (*got) {
            record->header = &reader->header;
            record->source = file_name(reader);
            return true;
        }
        close_file(reader);
        if (reader->opened < reader->paths.count &&
            !enter_file(reader, input_open(reader->paths.items[reader->opened++], error), error))
            return false;
    }
    return true;
}

bool reader_next(Reader *reader, Record *record, bool *got, Error *error)
{
    if (!reader->has_peeked)
        return read_record(reader, record, got, error);
    record_copy(record, &reader->header, &reader->peeked);
    reader->has_peeked = false;
    *got = true;
    return buffer_check(&record->text, error);
}

bool reader_peek(Reader *reader, const Record **record, Error *error)
{
    bool ok = reader->has_peeked || read_record(reader, &reader->peeked, &reader->has_peeked, error);
    *record = ok && reader->has_peeked ? &reader->peeked : NULL;
    return ok;
}

bool reader_each(Reader *reader, Visit visit, void *context, Error *error)
{
    Record record = {0};
    bool ok = true, got = true;
    while (ok && got)
        ok = reader_next(reader, &record, &got, error) && (!got || visit(context, &record, error));
    record_free(&record);
    return ok;
}

double reader_share(const Reader *reader)
{
    return reader->input ? ((double)reader->opened + input_share(reader->input)) / (double)(reader->paths.count + 1)
                         : 1;
}

void reader_close(Reader *reader)
{
    if (!reader)
        return;
    close_file(reader);
    text_list_free(&reader->paths);
    text_list_free(&reader->files);
    header_free(&reader->header);
    record_free(&reader->peeked);
    free(reader);
}
