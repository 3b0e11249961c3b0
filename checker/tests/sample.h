// With SAMPLE=5, one test in five runs, and of a parameterized test, one parameter in five.
// SAMPLE_SEED says which, and any five seeds in a row run them all. WHOLE='language spaces' names
// suites that are not sampled. A test needs no code of its own to take part.
#pragma once
#include <stddef.h>

// How many tests the sample left out.
size_t count_left_out(void);
