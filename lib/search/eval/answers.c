#include "search/eval/answers.h"

#include <string.h>

#include "record/rows.h"
#include "search/eval/process.h"

void answers_await(WorkerAnswers *answers, size_t index)
{
    answers->awaited[(answers->first + answers->awaited_count++) % ANSWERS_AWAITED_MAX] = index;
}

size_t answers_pop(WorkerAnswers *answers)
{
    size_t index = answers->awaited[answers->first];
    answers->first = (answers->first + 1) % ANSWERS_AWAITED_MAX;
    answers->awaited_count--;
    return index;
}

static bool read_answer(WorkerAnswers *answers, Replies *replies, Record *row, Error *error)
{
    const Batch *batch = replies->batch;
    size_t due = answers->awaited[answers->first], index = due;
    row->line = answers->answered + 2;
    if (answers->awaited_count == 0)
        return fail_at(row, error, "this line answers no record; a worker prints one line for each");
    if (answers->numbered && !replies_index(replies, row, &index, error))
        return false;
    if (index != due)
        return fail_at(row, error,
                       "candidate is %zu, but %zu was due; a worker prints one line for each record, in order",
                       batch->first_candidate + index, batch->first_candidate + due);
    if (!replies_add(replies, index, row, error))
        return false;
    replies_accept(replies, answers_pop(answers));
    answers->answered++;
    answers->fatal = batch->see_reply && !batch->see_reply(batch->context, index, row, error);
    return !answers->fatal;
}

static bool read_table(WorkerAnswers *answers, Replies *replies, Error *error)
{
    const Buffer *table = &answers->table;
    Reader *reader = reader_from_input(input_from_memory(table->data, table->length, "its output", error),
                                       &replies->link->doubts, error);
    /* A table may have a title, but here only the first line is kept for the answers that follow. */
    bool ok = reader &&
              (reader_header(reader)->line == 1 ||
               fail(error, "its first line is not the header; print anything else to standard error")) &&
              replies_find_columns(replies, reader_header(reader), false, error);
    bool got = true;
    answers->numbered = ok && replies->candidate != NO_COLUMN;
    Record row = {0};
    while (ok && got)
        ok = reader_next(reader, &row, &got, error) && (!got || read_answer(answers, replies, &row, error));
    record_free(&row);
    reader_close(reader);
    return ok;
}

bool answers_read(WorkerAnswers *answers, Replies *replies, Error *error)
{
    Buffer *arrived = &answers->arrived;
    size_t whole = process_whole_lines(arrived);
    if (arrived->length - whole > LINE_MAX_BYTES)
        return fail(error, "a line is longer than %d MiB", LINE_MAX_BYTES >> 20);
    if (whole == 0)
        return true;
    if (answers->header_length == 0)
        answers->header_length = (size_t)((char *)memchr(arrived->data, '\n', whole) - arrived->data) + 1;
    buffer_add(&answers->table, arrived->data, whole);
    buffer_drop(arrived, whole);
    if (!buffer_check(&answers->table, error))
        return false;
    bool ok = read_table(answers, replies, error);
    buffer_cut(&answers->table, answers->header_length);
    return ok;
}

void answers_free(WorkerAnswers *answers)
{
    buffer_free(&answers->arrived);
    buffer_free(&answers->table);
    *answers = (WorkerAnswers){0};
}
