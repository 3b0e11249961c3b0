// The model gives the answers that a real GPU gave, line for line. NAME-ARGUMENT.txt is the output
// of NAME.cu with that argument.
#include "tests/support.h"
#include <criterion/parameterized.h>
#include <stdio.h>

SUITE(recordings);

typedef struct {
    char name[64];
} Recording;

static const char *recordings_folder(void) {
    return format("%s/checker/tests/recordings", course_root());
}

ParameterizedTestParameters(recordings, model_agrees_with_the_gpu) {
    LIST_OF(Recording) recordings = {0};
    Strings names = list_folder(recordings_folder());
    FOR_EACH(const char *, name, &names)
        if (ends_with(*name, ".txt"))
            snprintf(APPEND(&recordings, (Recording){0})->name, sizeof(Recording), "%.*s",
                     (int)(strlen(*name) - strlen(".txt")), *name);
    return cr_make_param_array(Recording, recordings.items, recordings.count);
}

ParameterizedTest(Recording *recording, recordings, model_agrees_with_the_gpu) {
    char *argument = format("%s", recording->name);
    const char *program = strsep(&argument, "-"),
               *path = format("%s/%s.txt", recordings_folder(), recording->name);
    // The random copies also take how many to make.
    const char *count =
        equal(program, "copies") ? format("%zu", split_lines(project_file(path)).count) : "";
    Ran ran =
        shell(recordings_folder(), "pitchcheck explain %s.cu -- %s %s 2>/dev/null | diff %s.txt -",
              program, argument ? argument : "", count, recording->name);
    cr_expect_eq(ran.status, 0, "%s differs:\n%.2000s", recording->name, ran.output);
}
