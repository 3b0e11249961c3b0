// Runs the tests, and ends with their count. Criterion alone would call a run of no tests a
// success.
#include "base/text.h"
#include "tests/sample.h"
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/stats.h>
#include <stdio.h>

typedef struct {
    const char *name_and_reason;
    size_t count;
} Skip;

static size_t passed, failed, skipped;
static LIST_OF(Skip) skips;

static void count_skip(const char *name_and_reason) {
    skipped++;
    FOR_EACH(Skip, skip, &skips)
        if (equal(skip->name_and_reason, name_and_reason)) {
            skip->count++;
            return;
        }
    APPEND(&skips, (Skip){name_and_reason, 1});
}

ReportHook(POST_ALL)(struct criterion_global_stats *results) {
    passed = results->tests_passed;
    failed = results->tests_failed;
    // Those that the filter left out count as skipped too, but give no reason.
    for (struct criterion_suite_stats *suite = results->suites; suite; suite = suite->next)
        for (struct criterion_test_stats *test = suite->tests; test; test = test->next)
            if (test->test_status == CR_STATUS_SKIPPED && test->message)
                count_skip(format("%s: %s", test->test->name, test->message));
}

int main(int argc, char **argv) {
    struct criterion_test_set *tests = criterion_initialize();
    int succeeded = criterion_handle_args(argc, argv, true) && criterion_run_all_tests(tests);
    criterion_finalize(tests);
    FOR_EACH(const Skip, skip, &skips)
        printf("Skipped %zu of %s\n", skip->count, skip->name_and_reason);
    printf("%zu passed, %zu failed", passed, failed);
    if (skipped) printf(", %zu skipped", skipped);
    if (count_left_out()) printf(", %zu not in the sample", count_left_out());
    putchar('\n');
    return !succeeded || passed + skipped + count_left_out() == 0;
}
