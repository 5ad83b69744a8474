#include "search/eval/command.h"

#include "base/memory.h"
#include "record/writer.h"
#include "search/eval/process.h"

#define VARIES SIZE_MAX

typedef struct {
    const EngineLink *link;
    const char *text;
    /* The rows that the command prints for a candidate: 0 before any is known, or VARIES. It tells which
     * candidates are complete in a run that has not ended, or that ended badly. */
    size_t rows_each;
} EngineCommand;

/* One run of the command. */
typedef struct {
    EngineCommand *command;
    Batch *batch;
    Replies replies;
    bool *sent, *accepted; /* by record; the second, by the last look at the output */
    Buffer input, output;
    bool fatal; /* the failure is not the command's */
} Run;

static void learn_rows(EngineCommand *command, size_t rows)
{
    command->rows_each = command->rows_each == 0 || command->rows_each == rows ? rows : VARIES;
}

static bool add_row(void *context, const Record *row, Error *error)
{
    Run *run = context;
    size_t index;
    if (!replies_index(&run->replies, row, &index, error))
        return false;
    if (index >= run->batch->count || !run->sent[index])
        return fail_at(row, error, "candidate %zu was not in the command's input", index + run->batch->first_candidate);
    return replies_add(&run->replies, index, row, error);
}

/* Counts down the rows that add_row took, so that one which it refused is never shown. */
static bool show_row(void *context, const Record *row, Error *error)
{
    Run *run = context;
    size_t index;
    if (!replies_index(&run->replies, row, &index, error))
        return false;
    if (index >= run->batch->count || !run->accepted[index] || run->replies.rows[index] == 0)
        return true;
    run->replies.rows[index]--;
    run->fatal = !run->batch->see_reply(run->batch->context, index, row, error);
    return !run->fatal;
}

/* Of the first `length` bytes of the output. After a failure, the rows before the fault still count. */
static bool each_row(Run *run, size_t length, Visit visit, Error *error)
{
    Reader *reader = reader_from_input(input_from_memory(run->output.data, length, "its output", error),
                                       &run->replies.link->doubts, error);
    bool ok = reader && replies_find_columns(&run->replies, reader_header(reader), true, error) &&
              reader_each(reader, visit, run, error);
    reader_close(reader);
    return ok;
}

/* Takes the candidates that have all their rows, which after a good run is all that have any. */
static bool accept_rows(Run *run, size_t length, bool good, Error *error)
{
    Batch *batch = run->batch;
    for (size_t i = 0; i < batch->count; i++) {
        size_t rows = run->replies.rows[i];
        run->accepted[i] = rows > 0 && rows != batch->replies[i] && (good || rows == run->command->rows_each);
        if (!run->accepted[i])
            continue;
        learn_rows(run->command, rows);
        replies_accept(&run->replies, i);
    }
    Error fault;
    if (batch->see_reply && !each_row(run, length, show_row, &fault) && run->fatal)
        *error = fault;
    else
        run->fatal = batch->progress && !batch->progress(batch->context, batch, error);
    return !run->fatal;
}

/* Only whole lines of text count: a number cut short is still a number. */
static bool salvage(void *context, const Buffer *output, Error *error)
{
    Run *run = context;
    size_t whole = process_whole_lines(output);
    if (whole == 0 || output->data[0] == '\x1f')
        return true;
    replies_clear(&run->replies);
    each_row(run, whole, add_row, &(Error){0});
    return accept_rows(run, whole, false, error);
}

static void write_input(Run *run)
{
    const Batch *batch = run->batch;
    const EngineLink *link = run->command->link;
    /* The first run is a single record: it shows a broken command at once, and counts its rows. */
    size_t room = run->command->rows_each == 0 && !link->predicts ? 1 : (size_t)link->options.batch;
    buffer_cut(&run->input, 0);
    encode_header(batch->records[0].header, FORMAT_TEXT, &run->input);
    for (size_t i = 0; i < batch->count; i++) {
        run->sent[i] = batch->replies[i] == 0 && room > 0;
        room -= run->sent[i];
        if (run->sent[i])
            encode_record(&batch->records[i], FORMAT_TEXT, &run->input);
    }
}

static bool read_output(Run *run, Error *error)
{
    if (run->output.length == 0)
        return fail(error, "printed nothing");
    replies_clear(&run->replies);
    if (!each_row(run, run->output.length, add_row, error))
        return fail_within(error, "gave a bad answer: ");
    for (size_t i = 0; i < run->batch->count; i++)
        if (run->sent[i] && run->replies.rows[i] == 0)
            return fail(error, "gave no record for candidate %zu", run->batch->first_candidate + i);
    return true;
}

static bool run_once(Run *run, Error *error)
{
    const EngineCommand *command = run->command;
    Process process = {command->text, &run->input, command->link->options.timeout,
                       run->batch->progress ? salvage : NULL, run};
    write_input(run);
    buffer_cut(&run->output, 0);
    if (buffer_check(&run->input, error) && process_run(&process, &run->output, error) && read_output(run, error))
        return accept_rows(run, run->output.length, true, error);
    if (run->fatal || !salvage(run, &run->output, error))
        return false;
    error->status = STATUS_DATA;
    return fail_within(error, "%s '%.200s' ", command->link->predicts ? "--surrogate" : "--eval", command->text);
}

static bool run_until_done(Run *run, Error *error)
{
    const EngineLink *link = run->command->link;
    long retries = link->options.retries;
    for (long failures = 0; batch_undone(run->batch) > 0;) {
        size_t undone = batch_undone(run->batch);
        bool ok = run_once(run, error);
        failures = ok ? 0 : batch_undone(run->batch) < undone ? 1 : failures + 1;
        if (ok)
            continue;
        if (run->fatal || retries == 0)
            return false;
        if (failures > retries)
            return fail_within(error, "after %ld %s: ", retries, retries == 1 ? "retry" : "retries");
        note(link->warnings, "%s; going on with %zu records left of the batch", error->message,
             batch_undone(run->batch));
    }
    return true;
}

static bool run_batch(void *state, Batch *batch, Error *error)
{
    EngineCommand *command = state;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->replies[i] > 0)
            learn_rows(command, batch->replies[i]);
    Run run = {.command = command, .batch = batch};
    bool ok = replies_start(&run.replies, command->link, batch, error) && (run.sent = NEW(bool, batch->count, error)) &&
              (run.accepted = NEW(bool, batch->count, error)) && run_until_done(&run, error);
    replies_free(&run.replies);
    free(run.sent);
    free(run.accepted);
    buffer_free(&run.input);
    buffer_free(&run.output);
    return ok;
}

bool command_open(Evaluator *evaluator, const EngineLink *link, const char *text, Error *error)
{
    EngineCommand *command = NEW(EngineCommand, 1, error);
    if (!command)
        return false;
    *command = (EngineCommand){link, text, 0};
    *evaluator = (Evaluator){run_batch, free, command};
    return true;
}
