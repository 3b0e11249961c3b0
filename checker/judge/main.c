// pitch-judge: runs suite.c quietly and writes its result. Criterion's own JSON does not escape
// messages, so this is an output provider of our own.
#include "judge/judgement.h"
#include <criterion/criterion.h>
#include <criterion/options.h>
#include <criterion/output.h>
#include <jansson.h>

static void write_judgement(FILE *file, struct criterion_global_stats *results) {
    json_t *failures = json_array();
    for (struct criterion_suite_stats *suite = results->suites; suite; suite = suite->next)
        for (struct criterion_test_stats *test = suite->tests; test; test = test->next)
            for (struct criterion_assert_stats *check = test->asserts; check; check = check->next)
                // Criterion lists the newest first.
                if (!check->passed) json_array_insert_new(failures, 0, json_string(check->message));
    // A test that crashed is in neither count, so the checker sees that one is missing.
    json_t *root =
        json_pack("{s:i, s:i, s:o}", "passed", (int)results->tests_passed, "failed",
                  (int)(results->tests_failed - results->tests_crashed), "failures", failures);
    json_dumpf(root, file, 0);
    json_decref(root);
}

int main(void) {
    struct criterion_test_set *tests = criterion_initialize();
    criterion_options.logging_threshold = CRITERION_LOG_LEVEL_QUIET;

    criterion_register_output_provider("judgement", write_judgement);
    criterion_add_output("judgement", JUDGEMENT_FILE);
    int passed = criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return !passed;
}

// Criterion starts libgit2 in every process, for diffs that suite.c never asks for. Starting it
// parses the system's TLS certificates, which takes longer than the judging, so these stand in.
int git_libgit2_init(void) {
    return 1;
}

int git_libgit2_shutdown(void) {
    return 0;
}
