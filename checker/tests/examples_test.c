// The lessons' worked examples: each lesson shows one, and the model finds nothing to say about it.
#include "tests/answers.h"
#include <criterion/parameterized.h>

SUITE(examples);

static const char *example_of(const char *exercise) {
    return format("lessons/examples/%s.cu", exercise);
}

// An exercise to write needs none, because the lesson before it has one.
static size_t count_examples(const char *exercise) {
    return !find_exercise(exercise).is_to_write ||
           file_exists(format("%s/%s", course_root(), example_of(exercise)));
}

ParameterizedTestParameters(examples, is_shown_and_runs_clean) {
    return for_every_exercise(count_examples);
}

ParameterizedTest(Numbered *lesson, examples, is_shown_and_runs_clean) {
    const char *path = example_of(lesson->exercise), *page = find_exercise(lesson->exercise).lesson;
    cr_assert(file_exists(format("%s/%s", course_root(), path)), "%s is missing", path);
    cr_expect_null(strstr(project_file(path), "TODO"), "%s still says TODO", path);
    cr_expect_not_null(
        strstr(project_file(page), format("(examples/%s.cu \"listing", lesson->exercise)),
        "%s has no listing of %s", relative_path(page), path);
    Checked checked =
        reported(format("pitchcheck explain --report \"$REPORT\" \"$COURSE/%s\"", path));
    expect_pass(checked);
    EXPECT_LACKS(checked.output, "note:");
    EXPECT_LACKS(checked.output, "Not checked");
}

// So that the test above leaves none out.
Test(examples, each_is_named_for_its_lesson) {
    Strings files = list_folder(format("%s/lessons/examples", course_root()));
    FOR_EACH(const char *, file, &files) {
        if (!ends_with(*file, ".cu")) continue;
        const char *name = substring(*file, strlen(*file) - strlen(".cu"));
        cr_expect(file_exists(format("%s/checker/specs/%s", course_root(), name)),
                  "lessons/examples/%s is named for no lesson", *file);
    }
}
