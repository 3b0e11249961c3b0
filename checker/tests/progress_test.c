// What the course remembers, and when it tells a learner that they are getting somewhere.
#include "tests/learner.h"

LEARNER_SUITE(progress);

#define RECORD ".progress/01-first-round-trip.json"

static const char *state_of_01(void) {
    return type("make progress EX=1").output;
}

static void pass_01(void) {
    save_answer("01", solution_of("01"));
    Ran ran = type("make check EX=1");
    cr_assert_eq(ran.status, 0, "%s", ran.output);
}

Test(progress, a_pass_holds_until_the_text_changes) {
    pass_01();
    EXPECT_HAS(state_of_01(), "passed on the model");
    EXPECT_HAS(type("make progress").output, "1 of ");
    type("sed -i '1s/^/\\xEF\\xBB\\xBF/; s/$/\\r/' exercises/01-*/exercise.cu");
    EXPECT_HAS(state_of_01(), "passed on the model");
    save_answer("01", format("%s// more\n", solution_of("01")));
    EXPECT_HAS(state_of_01(), "reopened");
    save_answer("01", solution_of("01"));
    EXPECT_HAS(state_of_01(), "passed on the model");
    type("echo '#define A 1' >exercises/01-first-round-trip/mine.h");
    EXPECT_HAS(state_of_01(), "reopened");
}

Test(progress, survives_make_clean) {
    pass_01();
    EXPECT_HAS(type("make clean && pitchcheck progress 1").output, "passed on the model");
}

Test(progress, another_file_and_the_starter_record_nothing) {
    cr_expect_eq(type("make check EX=1 FILE=solutions/01-first-round-trip/exercise.cu").status, 0);
    cr_expect_eq(type("pitchcheck check 1 --starter").status, 1);
    cr_expect(!file_exists(their(".progress")));
}

// This text and fingerprint stand for every record that has been stored in version 1.
Test(progress, version_1_opens) {
    save_answer("01", "foobar");
    scratch_file("my own course/" RECORD,
                 "{\"version\": 1, \"passed\": \"85944171f73967e8\", "
                 "\"gpu\": \"NVIDIA H100\", \"hints\": 2, \"mistake\": null}");
    EXPECT_HAS(state_of_01(), "passed on a GPU (NVIDIA H100)");
    EXPECT_HAS(type("make hint EX=1").output, "Hint 3");
}

Test(progress, a_pass_on_a_gpu_belongs_to_its_text) {
    pass_01();
    type("sed -i 's/\"gpu\": null/\"gpu\": \"Card\"/' " RECORD "; make check EX=1");
    EXPECT_HAS(state_of_01(), "on a GPU (Card)");
    type("echo >>exercises/01-first-round-trip/exercise.cu; make check EX=1");
    EXPECT_HAS(state_of_01(), "passed on the model");
}

Test(progress, a_later_failure_of_the_same_text_withdraws_the_pass) {
    pass_01();
    cr_expect_neq(
        type("make check EX=1 %s", with_nvcc("case \"$*\" in *program.cu*) echo no; exit 1; esac"))
            .status,
        0);
    EXPECT_LACKS(state_of_01(), "passed");
}

Test(progress, a_save_during_the_check_is_not_a_pass) {
    save_answer("01", solution_of("01"));
    Ran ran = type("make check EX=1 %s", with_nvcc(format("echo oops >>'%s'", answer_path("01"))));
    EXPECT_HAS(ran.output, "saved during this check");
    EXPECT_LACKS(ran.output, "Next");
    EXPECT_LACKS(state_of_01(), "passed");
}

Test(progress, commands_at_once_lose_nothing) {
    save_answer("01", solution_of("01"));
    save_answer("02", solution_of("02"));
    const char *output = type("for n in 1 1 2; do make check EX=$n & done; "
                              "for n in 1 2 3; do make hint EX=1 & done; wait")
                             .output;
    for (int hint = 1; hint <= 3; hint++) EXPECT_HAS(output, format("Hint %d of", hint));
    EXPECT_HAS(type("make progress").output, "2 of ");
}

// With no room for a single byte, the write itself raises the signal that kills it.
Test(progress, a_kill_in_mid_write_loses_nothing) {
    pass_01();
    const char *before = project_file(their(RECORD));
    cr_expect_gt(type("(ulimit -c 0; ulimit -f 0; pitchcheck hint 1) >/dev/null 2>&1").status, 128);
    cr_expect_str_eq(project_file(their(RECORD)), before);
    EXPECT_HAS(type("make hint EX=1").output, "Hint 1");
    EXPECT_HAS(state_of_01(), "passed");
}

Test(progress, a_damaged_record_is_set_aside_and_a_newer_one_left_alone) {
    scratch_file("my own course/" RECORD, "<<<<<<< mine");
    pass_01();
    EXPECT_HAS(state_of_01(), "passed");
    cr_expect_str_eq(project_file(their(RECORD ".damaged")), "<<<<<<< mine");
    scratch_file("my own course/" RECORD, "{\"version\": 2}");
    EXPECT_HAS(type("make check EX=1").output, "not saved");
    cr_expect_str_eq(project_file(their(RECORD)), "{\"version\": 2}");
}

// A file in the folder's place stops even root.
Test(progress, the_verdict_comes_though_nothing_can_be_stored) {
    save_answer("01", solution_of("01"));
    Ran ran = type("touch .progress; make check EX=1");
    cr_expect_eq(ran.status, 0);
    EXPECT_HAS(ran.output, "✓ 01");
    EXPECT_HAS(ran.output, "not saved");
    EXPECT_HAS(type("make hint EX=1").output, "Hint 1");
}

static bool is_praised(const char *exercise, const char *text) {
    save_answer(exercise, text);
    return strstr(type("make check EX=%s", exercise).output, "Progress:") != NULL;
}

static bool is_step_praised(const char *exercise, const char *old, const char *replacement) {
    is_praised(exercise, starter_of(exercise));
    return is_praised(exercise, edited(starter_of(exercise), old, replacement));
}

Test(progress, a_fix_that_uncovers_the_next_mistake_is_praised) {
    cr_expect(is_step_praised("01", "in, count, cuda", "in, count * sizeof(float), cuda"));

    cr_expect(is_step_praised("02", "out, device, bytes, cudaMemcpyHostToDevice",
                              "out, device, bytes, cudaMemcpyDeviceToHost"));
    cr_expect(is_step_praised("03", "count / THREADS_PER_BLOCK", "(count + 255) / 256"));
}

Test(progress, praise_outlasts_a_typing_slip_and_comes_once) {
    const char *better = edited(starter_of("01"), "in, count, cuda", "in, 4 * count, cuda");
    cr_expect(!is_praised("01", starter_of("01")));
    cr_expect(!is_praised("01", format("%s oops", better)));
    cr_expect(is_praised("01", better));
    cr_expect(!is_praised("01", better));
    cr_expect(!is_praised("01", starter_of("01")));
}

Test(progress, other_edits_are_not_praised) {
    static const char *const EDITS[][3] = {
        {"01", "float *device = NULL;", "// A comment.\n\nfloat *device = NULL;"},
        {"01", "CHECK(cudaMemcpy(device, in, count, cudaMemcpyHostToDevice));", ""},
        {"01", "in, count, cuda", "in, count * 2, cuda"},
        {"01", "in, count, cuda", "in, 0, cuda"},
        {"01", "in, count, cuda", "in, sizeof(float), cuda"},
        {"01", "in, count, cuda", "in, count * 4 - 4, cuda"},
        {"01", "in, count, cuda", "in, count * 8, cuda"},
        {"01", "float *device = NULL;", "float *device = NULL; abort();"},
        {"01", "&device, count * sizeof(float)", "&device, 1"},
        {"12", "(void *)in, depth * sizeof(float)", "(void *)in, width"},
        {"12", "(void *)in, depth *", "(void *)in, height *"},
        {"12", "upload.extent = extent;", ""}};
    for (size_t i = 0; i < COUNT_OF(EDITS); i++)
        cr_expect(!is_step_praised(EDITS[i][0], EDITS[i][1], EDITS[i][2]), "%s", EDITS[i][2]);
}

// The record says that another seed found something else in the same code.
Test(progress, luck_is_not_praised) {
    is_praised("01", starter_of("01"));
    type("sed -i 's/\"mistake\": .*/\"mistake\": \"crash\"/' " RECORD);
    cr_expect(!is_praised("01", format("%s// more\n", starter_of("01"))));
}
