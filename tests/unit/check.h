/* The harness of the C tests. A main is RUN(each_test_function) and `return check_status();`. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static int check_faults, check_failed_tests;

static inline bool check_that(bool holds, const char *what, const char *file, int line)
{
    if (!holds && check_faults++ < 10)
        printf("# %s:%d: %s\n", file, line, what);
    return holds;
}

static inline bool check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    bool holds = fabs(actual - expected) <= tolerance;
    if (!holds && check_faults++ < 10)
        printf("# %s:%d: %.10g is not %.10g within %g\n", file, line, actual, expected, tolerance);
    return holds;
}

static inline void check_run(void (*test)(void), const char *name)
{
    check_faults = 0;
    test();
    printf("%s - %s\n", check_faults ? "not ok" : "ok", name);
    fflush(stdout);
    check_failed_tests += check_faults > 0;
}

static inline int check_status(void)
{
    return check_failed_tests > 0;
}

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
#define CHECK_NEAR(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)
/* For what the rest cannot do without: ends the program. */
#define REQUIRE(condition) ((condition) ? (void)0 : (CHECK(!"required: " #condition), exit(1)))
#define RUN(test) check_run(test, #test)

#endif
