/* The loop that every filter shares: read records, work on them in threads, write the results in
 * input order, in constant memory. On failure, the error is that of the earliest bad record. */
#ifndef RECORD_FILTER_H
#define RECORD_FILTER_H

#include "record/reader.h"
#include "record/writer.h"

/* What a filter settles once it has seen the header. */
typedef struct {
    const Tool *tool;
    const Header *in;
    const Record *first; /* NULL where there are no records */
    Header *out;         /* starts as a copy of `in`; drop columns first, then add */
    size_t copies;       /* jobs for each input record; starts at 1 */
    size_t chunk;        /* jobs that a thread takes at a time; 1 for slow ones; starts at 128 */
    size_t workspace;    /* zeroed bytes that each thread gets; starts at 0 */
    RecordFormat format; /* starts as -b asks */
} Plan;

typedef struct Chunk Chunk;

typedef struct {
    const Tool *tool;
    const Record *in;
    size_t number;   /* of the input record, from 0 */
    size_t copy;     /* below plan.copies */
    size_t position; /* in the chunk that `preview` saw */
    void *workspace;
    Notes warnings; /* shown in input order, after the record's file and line; the first 20 only */
    Chunk *chunk;
} Job;

/* Starts an output record with the input's cells under the same names, for the caller to complete.
 * It is valid until the next call. A job may emit any number of records. */
Record *job_emit(Job *job);

typedef struct {
    const char *unit; /* what the progress bar counts; NULL for "records" */
    bool (*plan)(void *context, Plan *plan, Error *error);
    /* Optional: sees a chunk's jobs before `apply` does, to work on them as a batch. */
    bool (*preview)(const void *context, void *workspace, const Record *const *records, size_t count, Error *error);
    /* Runs in many threads at once. */
    bool (*apply)(const void *context, Job *job, Error *error);
    /* Optional: frees what a workspace holds. It runs on the calling thread, so it can also add up
     * counts that the workspaces kept. */
    void (*release)(void *context, void *workspace);
} Filter;

/* From the tool's files to its output. */
bool filter_run(const Tool *tool, const Filter *filter, void *context, Error *error);
/* From a reader that the caller keeps. NULL stands for one record with no columns: a generator. */
bool filter_run_on(const Tool *tool, Reader *reader, const Filter *filter, void *context, Error *error);

#endif
