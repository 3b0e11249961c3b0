#include "tests/sample.h"

#include "base/hash.h"
#include "base/text.h"
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/parameterized.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    struct criterion_test_params (*all_parameters)(void);
    size_t first; // The index of the first one in the sample.
} SampledTest;

static size_t stride, left_out;
static LIST_OF(SampledTest) parameterized_tests;

size_t count_left_out(void) {
    return left_out;
}

// Criterion asks once for each test's parameters, in the order in which it lists the tests.
static struct criterion_test_params next_sampled_parameters(void) {
    static size_t next;
    SampledTest test = parameterized_tests.items[next++];
    struct criterion_test_params all = test.all_parameters();
    char *kept = pool_alloc(all.length * all.size + 1);
    size_t count = 0;
    for (size_t i = test.first; i < all.length; i += stride)
        memcpy(kept + count++ * all.size, (const char *)all.params + i * all.size, all.size);
    left_out += all.length - count;
    return (struct criterion_test_params){.size = all.size, .params = kept, .length = count};
}

// The choice depends on no other test, so a run that ONLY narrows makes the same one.
static void sample_test(struct criterion_test *test, size_t seed) {
    struct criterion_test_extra_data *data = test->data;
    size_t first = (hash_text(data->identifier_) % stride + seed % stride) % stride;
    if (data->kind_ == CR_TEST_PARAMETERIZED) {
        APPEND(&parameterized_tests, (SampledTest){data->param_, first});
        data->param_ = next_sampled_parameters;
    } else if (first != 0) {
        data->disabled = true;
        left_out++;
    }
}

static void sample_suite(const struct criterion_suite_set *suite, size_t seed) {
    if (!suite->tests || (suite->suite.data && suite->suite.data->disabled)) return;
    struct criterion_test *test = NULL;
    FOREACH_SET(test, suite->tests) {
        if (!test->data->disabled) sample_test(test, seed);
    }
}

// Removes the variable too, because a test may run tests of its own, and needs all of those.
static const char *take_variable(const char *name) {
    const char *value = getenv(name), *copy = format("%s", value ? value : "");
    unsetenv(name);
    return copy;
}

// By now, --filter has disabled the tests that it does not match.
ReportHook(PRE_ALL)(struct criterion_test_set *tests) {
    stride = strtoul(take_variable("SAMPLE"), NULL, 10);
    size_t seed = strtoul(take_variable("SAMPLE_SEED"), NULL, 10);
    const char *whole_suites = take_variable("WHOLE");
    if (stride < 2) return;
    printf("A sample of the tests: SAMPLE=%zu SAMPLE_SEED=%zu\n", stride, seed);
    fflush(stdout);
    struct criterion_suite_set *suite = NULL;
    FOREACH_SET(suite, tests->suites) {
        if (!is_one_of(suite->suite.name, whole_suites)) sample_suite(suite, seed);
    }
}
