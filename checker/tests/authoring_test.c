// Follows book/reference/adding-a-lesson.md from `make lesson` to a lesson that passes its tests.
#include "tests/support.h"

SUITE(authoring);

static const char WORK[] =
    "float *device; size_t pitch, row_bytes = width * sizeof(float);\n"
    "CHECK(cudaMallocPitch(&device, &pitch, row_bytes, height));\n"
    "cudaError_t status =\n"
    "cudaMemcpy2D(device, pitch, in, row_bytes, row_bytes, height, cudaMemcpyDefault);\n"
    "if (!status) status =\n"
    "cudaMemcpy2D(out, row_bytes, device, pitch, row_bytes, height, cudaMemcpyDefault);\n"
    "CHECK(cudaFree(device)); CHECK(status);";

static const char ANSWERS[] =
    "== starter wrong-host-pitch\n"
    "== wrong leak: forgets to free\n- CHECK(cudaFree(device));\n+\n"
    "== wrong width-used-as-pitch: packs the rows\n- (device, pitch, in\n+ (device, row_bytes, in\n"
    "== wrong width-in-elements: allocates too little\n- &pitch, row_bytes\n+ &pitch, width\n"
    "== right: allocates a spare row\n- &pitch, row_bytes, height\n+ &pitch, row_bytes, height + "
    "1\n";

Test(authoring, a_scaffold_says_what_it_lacks_and_then_passes) {
    const char *course = fresh_course("course");
    cr_assert_eq(shell(course, "make lesson NAME=90-my-topic").status, 0);
    Ran unfinished = shell(course, "make test-lesson EX=90");
    cr_expect_neq(unfinished.status, 0);
    EXPECT_HAS(unfinished.output, "lessons/90-my-topic.md still says TODO");
    EXPECT_HAS(unfinished.output, "needs three wrong answers");
    EXPECT_HAS(unfinished.output, "expected a pass");

    const char *path = "course/solutions/90-my-topic/exercise.cu";
    const char *solution = edited(project_file(scratch_path(path)), "// TODO: the work.", WORK);
    scratch_file(path, solution);
    scratch_file("course/checker/specs/90-my-topic/starter.cu",
                 edited(solution, "in, row_bytes,", "in, pitch,"));
    scratch_file("course/checker/specs/90-my-topic/answers.txt", ANSWERS);
    Ran finished =
        shell(course, "set -e; sed -i 's/TODO: //' lessons/90* checker/specs/90*/* solutions/90*/*;"
                      "make reset EX=90; make test-lesson EX=90; make book");
    cr_expect_eq(finished.status, 0, "%s", finished.output);
    cr_expect(file_exists(scratch_path("course/build/book/90-my-topic.html")));
    EXPECT_HAS(shell(course, "make check EX=my-topic BACKEND=cpu").output,
               "the host pitch is 512 bytes");
}

Test(authoring, a_bad_or_taken_name_makes_nothing) {
    const char *course = fresh_course("course");
    EXPECT_HAS(shell(course, "make lesson NAME=07-again").output,
               "07-pitched-round-trip has that number");
    EXPECT_HAS(shell(course, "make lesson NAME='91-../../up'").output,
               "two digits and lower-case words");
    EXPECT_HAS(shell(course, "make lesson").output, "NAME=26-my-topic");
    cr_expect_str_empty(shell(course, "find . -name '*again*' -o -name '91*'").output);
}
