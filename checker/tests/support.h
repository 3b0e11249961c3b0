// What the tests share. They use the product as its users do: through make and pitchcheck.
#pragma once
#include "base/files.h"
#include "course/course.h"
#include <criterion/criterion.h>
#include <string.h>

// Gives each test of a suite a scratch folder of its own.
#define SUITE(name) TestSuite(name, .init = begin_test, .fini = end_test, .timeout = 900)
void begin_test(void);
void end_test(void);

const char *scratch_path(const char *name);

// Writes a file in the scratch folder, and returns its path.
const char *scratch_file(const char *name, const char *text);

// A file of the project's, which must exist.
const char *project_file(const char *path);

typedef struct {
    int status;
    const char *output; // Standard output and standard error together.
} Ran;

// Runs a shell command in `folder`, with pitchcheck on the PATH and $COURSE the project's folder.
Ran shell(const char *folder, const char *pattern, ...) PRINTF_LIKE(2);

typedef struct {
    int status;
    const char *output, *verdict;
    // Of the first error or warning; "" and 0 if there is none.
    const char *cause, *message;
    unsigned line;
    const char *causes; // Of them all, separated by spaces.
} Checked;

// Runs `command`, which is given $REPORT to write, in the scratch folder and reads its report.
Checked reported(const char *command);

// On the model. The text is saved as answer.cu or program.cu in the scratch folder.
Checked check_text(const char *exercise, const char *text);
Checked check_with_seed(const char *exercise, const char *text, unsigned seed);
Checked explain_text(const char *text);

const char *solution_of(const char *exercise);
const char *starter_of(const char *exercise);

// `text` with `old`, which must occur exactly once, replaced. White space does not count.
const char *edited(const char *text, const char *old, const char *replacement);

// The number of the line on which `part` first occurs.
unsigned line_of(const char *text, const char *part);

// A built copy of the course at scratch_path(name), as a new learner has it, without git.
const char *fresh_course(const char *name);

// Whether any process's command line mentions the scratch folder.
bool any_process_left(void);

#define EXPECT_HAS(text, part)                                                                     \
    cr_expect(strstr(text, part) != NULL, "expected \"%s\" in:\n%s", part, text)
#define EXPECT_LACKS(text, part)                                                                   \
    cr_expect(strstr(text, part) == NULL, "did not expect \"%s\" in:\n%s", part, text)

void expect_pass(Checked checked);
void expect_finding(Checked checked, const char *verdict, const char *cause);
