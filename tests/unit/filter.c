/* The filter loop and the pool keep order, and report the earliest fault, with any number of threads. */
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "base/pool.h"
#include "check.h"
#include "record/filter.h"

enum { RECORDS = 500, COPIES = 3 };

static Error error;
static char path[] = "/tmp/proxyplay-test-XXXXXX";

static bool plan_copies(void *context, Plan *plan, Error *fault)
{
    (void)context;
    plan->copies = COPIES;
    plan->chunk = 7;
    return header_add(plan->out, "job", NULL, fault);
}

/* Emits as many records as the copy's number, and fails from the record in `context` on. */
static bool emit_copies(const void *context, Job *job, Error *fault)
{
    if (job->number >= *(const size_t *)context)
        return fail_at(job->in, fault, "bad");
    if (job->number % 16 == 0)
        sched_yield();
    for (size_t i = 0; i < job->copy; i++)
        record_set_integer(job_emit(job), 1, (long)(job->number * COPIES + job->copy));
    return true;
}

static bool run_filter(long threads, size_t first_bad, const char *last_line)
{
    Buffer text = {0};
    buffer_add_text(&text, "id\n");
    for (int i = 0; i < RECORDS; i++)
        buffer_printf(&text, "r%d\n", i);
    buffer_add_text(&text, last_line);
    Reader *reader = reader_from_input(input_from_memory(text.data, text.length, "in", &error), NULL, &error);
    const Tool tool = {.output = path, .threads = threads, .quiet = true};
    bool ok = reader &&
              filter_run_on(&tool, reader, &(Filter){.plan = plan_copies, .apply = emit_copies}, &first_bad, &error);
    reader_close(reader);
    buffer_free(&text);
    return ok;
}

static void output_keeps_input_order(void)
{
    Buffer expected = {0}, actual = {0};
    buffer_add_text(&expected, "id\tjob\n");
    for (int job = 0; job < RECORDS * COPIES; job++)
        for (int i = 0; i < job % COPIES; i++)
            buffer_printf(&expected, "r%d\t%d\n", job / COPIES, job);
    for (long threads = 1; threads <= 9; threads += 2) {
        buffer_cut(&actual, 0);
        CHECK(run_filter(threads, RECORDS, "") && input_load(path, 1 << 20, &actual, &error));
        CHECK(strcmp(buffer_text(&actual), buffer_text(&expected)) == 0);
    }
    buffer_free(&expected);
    buffer_free(&actual);
}

static void the_earliest_fault_is_reported(void)
{
    for (long threads = 1; threads <= 9; threads += 2) {
        CHECK(!run_filter(threads, 100, "") && strcmp(error.message, "in:102: bad") == 0);
        CHECK(!run_filter(threads, RECORDS - 1, "1\t2\n") && strcmp(error.message, "in:501: bad") == 0);
        CHECK(!run_filter(threads, RECORDS, "1\t2\n") && strstr(error.message, "in:502: the row has 2 cells"));
    }
}

static bool count_visit(void *context, size_t index, size_t worker, Error *fault)
{
    (void)worker;
    ((int *)context)[index]++;
    return index < 50 || fail(fault, "task %zu", index);
}

static void a_pool_runs_each_task_once(void)
{
    int visits[100] = {0};
    Pool *pool = pool_create(4, &error);
    REQUIRE(pool);
    for (int round = 0; round < 200; round++)
        CHECK(pool_run(pool, 50, count_visit, visits, &error));
    for (int i = 0; i < 100; i++)
        CHECK(visits[i] == (i < 50 ? 200 : 0));
    CHECK(!pool_run(pool, 100, count_visit, visits, &error) && strcmp(error.message, "task 50") == 0);
    pool_free(pool);
}

int main(void)
{
    REQUIRE(close(mkstemp(path)) == 0);
    RUN(output_keeps_input_order);
    RUN(the_earliest_fault_is_reported);
    RUN(a_pool_runs_each_task_once);
    unlink(path);
    return check_status();
}
