/* Every thread does all three steps: it reads a chunk of jobs while it holds `reading`, works on it
 * with no lock, and then writes whatever chunks are next in order, unless another thread is doing
 * so. A ring of chunks bounds how far the threads can run ahead of the output. */
#include "record/filter.h"

#include <pthread.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/progress.h"

enum { CHUNKS_PER_THREAD = 4, CHUNK_BYTES = 1 << 20, WARNINGS_SHOWN = 20 };

typedef struct Loop Loop;

struct Chunk {
    const Loop *loop;
    Record *records;
    const Record **jobs;
    size_t job_count, first_job;
    Record emitted;
    bool emitting;
    Buffer encoded;
    size_t encoded_count;
    Buffer warnings; /* each ends with a NUL */
    bool done, failed;
    Error error;
};

struct Loop {
    const Filter *filter;
    void *context;
    Plan plan;
    Header out;
    Column *sources; /* the input column of each output column */
    Writer *writer;
    void **workspaces;
    Chunk *chunks;
    size_t threads, chunk_count;
    Progress progress;

    pthread_mutex_t reading;
    Reader *reader;
    Record current;
    size_t next_copy, records_read, jobs_read;
    bool read_all;

    pthread_mutex_t lock;
    pthread_cond_t written;
    size_t next_read, next_written, warning_count;
    bool writing, stopped;
};

static void finish_emitting(Chunk *chunk)
{
    if (!chunk->emitting)
        return;
    encode_record(&chunk->emitted, chunk->loop->plan.format, &chunk->encoded);
    chunk->encoded_count++;
    chunk->emitting = false;
}

Record *job_emit(Job *job)
{
    Chunk *chunk = job->chunk;
    finish_emitting(chunk);
    record_copy_mapped(&chunk->emitted, &chunk->loop->out, job->in, chunk->loop->sources);
    chunk->emitting = true;
    return &chunk->emitted;
}

static void keep_warning(void *context, const char *message)
{
    const Job *job = context;
    if (job->in->source)
        buffer_printf(&job->chunk->warnings, "%s:%zu: ", job->in->source, job->in->line);
    buffer_add(&job->chunk->warnings, message, strlen(message) + 1);
}

static bool next_record(Loop *loop, Error *error)
{
    bool got = loop->records_read == 0;
    if (loop->reader && !reader_next(loop->reader, &loop->current, &got, error))
        return false;
    loop->read_all = !got;
    loop->records_read += got;
    loop->next_copy = 0;
    return true;
}

/* A failure to read is kept in the chunk, to be reported after the jobs before it. */
static void read_chunk(Loop *loop, Chunk *chunk)
{
    const Plan *plan = &loop->plan;
    chunk->job_count = 0;
    chunk->first_job = loop->jobs_read;
    for (size_t used = 0, bytes = 0; chunk->job_count < plan->chunk && bytes < CHUNK_BYTES && !loop->read_all;) {
        if (loop->next_copy == plan->copies) {
            chunk->failed = !next_record(loop, &chunk->error);
            loop->read_all |= chunk->failed;
            continue;
        }
        Record *record = &chunk->records[used++];
        if (plan->copies == 1 && loop->reader) {
            Record spare = *record;
            *record = loop->current;
            loop->current = spare;
        } else {
            record_copy(record, plan->in, &loop->current);
        }
        for (; loop->next_copy < plan->copies && chunk->job_count < plan->chunk; loop->next_copy++) {
            chunk->jobs[chunk->job_count++] = record;
            bytes += record->text.length;
        }
    }
    loop->jobs_read += chunk->job_count;
    double share = loop->reader ? reader_share(loop->reader) : 1;
    if (share > 0)
        loop->progress.total = (size_t)MIN((double)loop->records_read * (double)plan->copies / share, 1e18);
}

/* The next chunk to work on, or NULL when there are no more. */
static Chunk *take_chunk(Loop *loop)
{
    pthread_mutex_lock(&loop->reading);
    pthread_mutex_lock(&loop->lock);
    while (loop->next_read - loop->next_written == loop->chunk_count && !loop->stopped)
        pthread_cond_wait(&loop->written, &loop->lock);
    Chunk *chunk = loop->read_all || loop->stopped ? NULL : &loop->chunks[loop->next_read++ % loop->chunk_count];
    pthread_mutex_unlock(&loop->lock);
    if (chunk)
        read_chunk(loop, chunk);
    pthread_mutex_unlock(&loop->reading);
    return chunk;
}

static void work_on(const Loop *loop, Chunk *chunk, void *workspace)
{
    const Filter *filter = loop->filter;
    Job job = {.tool = loop->plan.tool, .workspace = workspace, .warnings = {keep_warning, &job}, .chunk = chunk};
    Error error;
    bool ok = !filter->preview || chunk->job_count == 0 ||
              filter->preview(loop->context, workspace, chunk->jobs, chunk->job_count, &error);
    for (; ok && job.position < chunk->job_count; job.position++) {
        job.in = chunk->jobs[job.position];
        job.number = (chunk->first_job + job.position) / loop->plan.copies;
        job.copy = (chunk->first_job + job.position) % loop->plan.copies;
        ok = buffer_check(&job.in->text, &error) && filter->apply(loop->context, &job, &error);
        chunk->emitting &= ok;
        finish_emitting(chunk);
    }
    if (!ok) {
        chunk->failed = true;
        chunk->error = error;
    }
}

static bool write_chunk(Loop *loop, Chunk *chunk, Error *error)
{
    for (size_t at = 0; at < chunk->warnings.length; at += strlen(chunk->warnings.data + at) + 1)
        if (loop->warning_count++ < WARNINGS_SHOWN)
            note(&loop->plan.tool->warnings, "%s", chunk->warnings.data + at);
    bool ok = writer_put_encoded(loop->writer, &chunk->encoded, chunk->encoded_count, error) &&
              (loop->plan.chunk > 1 || writer_flush(loop->writer, error));
    if (ok && chunk->failed)
        *error = chunk->error;
    buffer_cut(&chunk->warnings, 0);
    buffer_cut(&chunk->encoded, 0);
    chunk->encoded_count = 0;
    progress_add(&loop->progress, chunk->job_count);
    return ok && !chunk->failed;
}

static bool hand_in(Loop *loop, Chunk *chunk, Error *error)
{
    bool ok = true;
    pthread_mutex_lock(&loop->lock);
    chunk->done = true;
    while (!loop->writing && !loop->stopped && loop->chunks[loop->next_written % loop->chunk_count].done) {
        Chunk *next = &loop->chunks[loop->next_written % loop->chunk_count];
        loop->writing = true;
        pthread_mutex_unlock(&loop->lock);
        ok = write_chunk(loop, next, error);
        pthread_mutex_lock(&loop->lock);
        loop->writing = next->done = false;
        loop->stopped = !ok;
        loop->next_written++;
        pthread_cond_broadcast(&loop->written);
    }
    pthread_mutex_unlock(&loop->lock);
    return ok;
}

static bool take_part(void *context, size_t index, size_t worker, Error *error)
{
    Loop *loop = context;
    (void)index;
    for (Chunk *chunk = take_chunk(loop); chunk; chunk = take_chunk(loop)) {
        work_on(loop, chunk, loop->workspaces[worker]);
        if (!hand_in(loop, chunk, error))
            return false;
    }
    return true;
}

static bool make_plan(Loop *loop, const Tool *tool, const Header *in, Error *error)
{
    Plan *plan = &loop->plan;
    *plan = (Plan){.tool = tool,
                   .in = in,
                   .out = &loop->out,
                   .copies = 1,
                   .chunk = 128,
                   .format = tool->binary ? FORMAT_BINARY : FORMAT_TEXT};
    if ((loop->reader && !reader_peek(loop->reader, &plan->first, error)) || !header_unite(plan->out, in, error) ||
        !loop->filter->plan(loop->context, plan, error))
        return false;
    loop->next_copy = plan->copies;
    loop->sources = NEW(Column, header_count(plan->out), error);
    for (Column column = 0; loop->sources && column < header_count(plan->out); column++)
        loop->sources[column] = header_find(in, header_name(plan->out, column));
    return loop->sources != NULL;
}

static bool make_room(Loop *loop, size_t threads, Error *error)
{
    loop->workspaces = NEW(void *, threads, error);
    loop->chunks = NEW(Chunk, threads * CHUNKS_PER_THREAD, error);
    if (!loop->workspaces || !loop->chunks)
        return false;
    for (; loop->threads < threads; loop->threads++) {
        loop->workspaces[loop->threads] = allocate(1, loop->plan.workspace, error);
        if (!loop->workspaces[loop->threads])
            return false;
    }
    while (loop->chunk_count < (threads > 1 ? threads * CHUNKS_PER_THREAD : 1)) {
        Chunk *chunk = &loop->chunks[loop->chunk_count++];
        chunk->loop = loop;
        chunk->records = NEW(Record, loop->plan.chunk, error);
        chunk->jobs = NEW(const Record *, loop->plan.chunk, error);
        if (!chunk->records || !chunk->jobs)
            return false;
    }
    return true;
}

static void free_loop(Loop *loop)
{
    for (size_t i = 0; i < loop->threads; i++) {
        if (loop->filter->release)
            loop->filter->release(loop->context, loop->workspaces[i]);
        free(loop->workspaces[i]);
    }
    for (size_t i = 0; i < loop->chunk_count; i++) {
        Chunk *chunk = &loop->chunks[i];
        for (size_t record = 0; chunk->records && record < loop->plan.chunk; record++)
            record_free(&chunk->records[record]);
        free(chunk->records);
        free(chunk->jobs);
        record_free(&chunk->emitted);
        buffer_free(&chunk->encoded);
        buffer_free(&chunk->warnings);
    }
    free(loop->workspaces);
    free(loop->chunks);
    free(loop->sources);
    record_free(&loop->current);
    header_free(&loop->out);
}

bool filter_run_on(const Tool *tool, Reader *reader, const Filter *filter, void *context, Error *error)
{
    static const Header no_columns;
    Loop loop = {.filter = filter,
                 .context = context,
                 .reader = reader,
                 .current.header = &no_columns,
                 .reading = PTHREAD_MUTEX_INITIALIZER,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .written = PTHREAD_COND_INITIALIZER};
    bool ok = make_plan(&loop, tool, reader ? reader_header(reader) : &no_columns, error);
    Pool *pool = ok ? pool_create((size_t)tool->threads, error) : NULL;
    if (pool && make_room(&loop, pool_size(pool), error))
        loop.writer = writer_open(tool->output, loop.plan.format, &loop.out, error);
    progress_start(&loop.progress, tool, filter->unit ? filter->unit : "records", 0);
    ok = loop.writer && pool_run_each(pool, take_part, &loop, error);
    progress_end(&loop.progress);
    if (loop.warning_count > WARNINGS_SHOWN)
        note(&tool->warnings, "%zu more warnings are not shown", loop.warning_count - WARNINGS_SHOWN);
    ok = writer_close(loop.writer, ok, error);
    pool_free(pool);
    free_loop(&loop);
    return ok;
}

bool filter_run(const Tool *tool, const Filter *filter, void *context, Error *error)
{
    Reader *reader = reader_open(&tool->arguments.operands, &tool->warnings, error);
    bool ok = reader && filter_run_on(tool, reader, filter, context, error);
    reader_close(reader);
    return ok;
}
