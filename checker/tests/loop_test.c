// The learner's commands, typed as a learner types them. progress_test.c has what they remember.
#include "tests/learner.h"

LEARNER_SUITE(loop);

Test(loop, bare_make_greets_once_and_moves_on) {
    Ran first = type("make");
    cr_expect_eq(first.status, 0, "%s", first.output);
    EXPECT_HAS(first.output, "Welcome");
    EXPECT_HAS(first.output, "✗ 01 first-round-trip");
    EXPECT_HAS(first.output, "`make read EX=01`");
    EXPECT_HAS(first.output, "`make run EX=01`");
    save_answer("01", solution_of("01"));
    Ran second = type("make");
    EXPECT_LACKS(second.output, "Welcome");
    EXPECT_HAS(second.output, "Next is 02 check-every-call: `make read EX=02`");
    EXPECT_HAS(type("make").output, "✗ 02 check-every-call");
}

Test(loop, lesson_12_fails_in_its_folder_until_the_line_is_mended) {
    Ran broken = type("cd exercises/12-describing-the-host && make check");
    cr_expect_neq(broken.status, 0);
    EXPECT_HAS(broken.output, "\nexercise.cu:");
    EXPECT_HAS(broken.output, "`make hint`");
    save_answer("12", edited(starter_of("12"), "(void *)in, depth *", "(void *)in, width *"));
    Ran mended = type("cd exercises/12-describing-the-host && make check");
    cr_expect_eq(mended.status, 0, "%s", mended.output);
    EXPECT_HAS(mended.output, "`make read EX=13`");
}

Test(loop, every_command_works_in_an_exercises_folder) {
    static const char *const COMMANDS[][2] = {
        {"", "✗ 07 pitched"},
        {"run", "07 pitched-round-trip: it exited"},
        {"hint", "1 of 3 for 07"},
        {"progress", "0 of "},
        {"reset", "starter already"},
        {"solution YES=1", "solutions/07-"},
        {"help", "make watch"},
        {"hint EX=8", "1 of 3 for 08"},
        {"explain FILE=lessons/examples/07-pitched-round-trip.cu", "saw nothing wrong"}};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        Ran ran = type("cd exercises/07-* && make %s", COMMANDS[i][0]);
        cr_expect_eq(ran.status, 0, "%s", ran.output);
        EXPECT_HAS(ran.output, COMMANDS[i][1]);
    }
}

Test(loop, ex_takes_a_number_a_name_or_a_path) {
    const char *forms[] = {"7",
                           "07",
                           "pitched-round-trip",
                           "07-Pitched-Round-Trip",
                           "exercises/07-pitched-round-trip/",
                           "lessons/07-pitched-round-trip.md",
                           answer_path("07")};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        EXPECT_HAS(type("make check EX='%s'", forms[i]).output, "✗ 07 pitched-round-trip");
}

Test(loop, a_wrong_ex_gets_the_nearest_name) {
    static const char *const SLIPS[][2] = {{"two-piches", "08-two-pitches"},
                                           {"neighbors", "20-neighbours"},
                                           {"describing", "12-describing-the-host"},
                                           {"0", "01-first-round-trip"}};
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
        Ran ran = type("make hint EX=%s", SLIPS[i][0]);
        cr_expect_neq(ran.status, 0);
        EXPECT_HAS(ran.output, format("Did you mean %s?", SLIPS[i][1]));
    }
}

Test(loop, a_file_name_stays_text) {
    scratch_file("my own course/it's $5; $(x).cu", solution_of("01"));
    Ran ran = type("cd exercises/01-* && make check FILE=\"$(ls ../../it*)\"");
    cr_expect_eq(ran.status, 0, "%s", ran.output);
}

Test(loop, run_shows_the_output_and_keeps_the_diagnosis_back) {
    Ran ran = type("make run");
    cr_expect_eq(ran.status, 0);
    EXPECT_HAS(ran.output, "on the CPU model");
    EXPECT_HAS(ran.output, "sent 3, got back 0");
    EXPECT_LACKS(ran.output, "error:");
    EXPECT_LACKS(ran.output, "bytes");
    EXPECT_LACKS(ran.output, "✓");
}

Test(loop, run_passes_arguments_and_leaves_standard_output_to_the_program) {
    save_answer("01", "#include <stdio.h>\n"
                      "int main(int n, char **v) { printf(\"%d %s|%s\", n, v[1], v[2]); }");
    cr_expect_str_eq(type("make -s run ARGS=\"--help 'a b'\" 2>/dev/null").output, "3 --help|a b");
}

Test(loop, run_shows_what_stops_a_program_even_after_another_mistake) {
    static const char *const STOPS[][2] = {
        {"no_such_name;", "does not compile"},
        {"*(volatile int *)0 = 1;", "crashed here"},
        {"device[0] = 1;", "on the device"},
        {"for (volatile int i = 0;; i = 1) {}", "still running"}};
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        const char *text = edited(starter_of("01"), "return cudaFree(device);",
                                  format("%s // HERE\nreturn cudaFree(device);", STOPS[i][0]));
        save_answer("01", text);
        Ran ran = type("make run");
        cr_expect_neq(ran.status, 0);
        EXPECT_HAS(ran.output, STOPS[i][1]);
        EXPECT_HAS(ran.output, format("exercise.cu:%u: %s:", line_of(text, "// HERE"),
                                      i < 3 ? "error" : "note"));
        EXPECT_LACKS(ran.output, "cudaMemcpy moves");
    }
}

// Any library passes for the driver, and this nvcc's "program" is a script.
Test(loop, run_goes_to_a_gpu_where_there_is_one) {
    const char *nvcc = with_nvcc(
        "for out; do :; done; printf '#!/bin/sh\\necho built for $1' >$out; chmod +x $out");
    Ran ran = type("cc -shared -xc /dev/null -o ../libcuda.so.1 && "
                   "LD_LIBRARY_PATH=.. make run ARGS=you %s",
                   nvcc);
    cr_expect_eq(ran.status, 0, "%s", ran.output);
    EXPECT_HAS(ran.output, "on the GPU");
    EXPECT_HAS(ran.output, "built for you");
    EXPECT_HAS(type("LD_LIBRARY_PATH=.. make run %s BACKEND=cpu", nvcc).output, "on the CPU model");
}

Test(loop, hints_come_one_at_a_time) {
    for (int hint = 1; hint <= 3; hint++) {
        const char *output = type("make hint EX=12").output;
        EXPECT_HAS(output, format("Hint %d of 3", hint));
        EXPECT_LACKS(output, format("Hint %d", hint + 1));
    }
    const char *again = type("make hint EX=12").output;
    EXPECT_HAS(again, "Hint 1 of 3");
    EXPECT_HAS(again, "Hint 3 of 3");
    EXPECT_HAS(type("make hint").output, "Hint 1 of 3 for 01");
}

Test(loop, solution_asks_first_until_there_is_a_pass) {
    const char *fix = "(void *)in, width *";
    EXPECT_LACKS(type("make solution EX=12").output, fix);
    EXPECT_LACKS(type("echo n | make solution EX=12").output, fix);
    const char *shown = type("echo Y | make solution EX=12").output;
    EXPECT_HAS(shown, fix);
    EXPECT_HAS(shown, "(void *)in, depth *");
    save_answer("12", solution_of("12"));
    shown = type("make check EX=12 && make solution EX=12").output;
    EXPECT_LACKS(shown, "[y/N]");
    EXPECT_HAS(shown, "The two are the same.");
}

Test(loop, an_edition_without_solutions_says_so) {
    save_answer("01", solution_of("01"));
    EXPECT_LACKS(type("rm -r solutions; make check EX=1").output, "make solution");
    Ran ran = type("make solution");
    cr_expect_neq(ran.status, 0);
    EXPECT_HAS(ran.output, "comes without solutions");
}

Test(loop, reset_keeps_every_version) {
    for (int i = 1; i <= 3; i++) {
        save_answer("07", format("// version %d\r\n", i));
        EXPECT_HAS(type("make reset EX=7").output, format("07-pitched-round-trip/%d.cu", i));
        cr_expect_str_eq(project_file(answer_path("07")), starter_of("07"));
    }
    type("make reset EX=7 && make clean");
    cr_expect_str_eq(type("cat .progress/backups/07-*/*").output,
                     "// version 1\r\n// version 2\r\n// version 3\r\n");
}

Test(loop, reset_works_after_a_commit_and_git_sees_no_progress) {
    if (!find_program("git")) cr_skip_test("there is no git");
    save_answer("07", solution_of("07"));
    Ran ran = type("cp \"$COURSE/.gitignore\" . && git init -q 2>/dev/null && git add . && "
                   "git -c user.name=a -c user.email=a@example.org commit -qm mine && "
                   "make check reset EX=7 -j1 >/dev/null && git status --porcelain");
    cr_expect_str_eq(ran.output, " M exercises/07-pitched-round-trip/exercise.cu\n");
    cr_expect_str_eq(project_file(answer_path("07")), starter_of("07"));
}

Test(loop, reset_does_nothing_without_a_backup) {
    save_answer("07", "// mine\n");
    Ran ran = type("touch .progress; make reset EX=7");
    cr_expect_neq(ran.status, 0);
    EXPECT_HAS(ran.output, "nothing was reset");
    cr_expect_str_eq(project_file(answer_path("07")), "// mine\n");
}

Test(loop, a_missing_file_points_to_reset) {
    EXPECT_HAS(type("rm -r exercises/07-*; make check EX=7").output, "`make reset EX=07`");
    EXPECT_HAS(type("make run EX=7").output, "`make reset EX=07`");
    EXPECT_HAS(type("make reset EX=7 && cd exercises/07-* && make check").output, "✗ 07");
}

Test(loop, help_needs_no_build_and_puts_the_learner_first) {
    const char *help = type("rm -r build; make help").output;
    const char *reset = strstr(help, "make reset"), *book = strstr(help, "make book");
    cr_expect(reset && book && reset < book, "%s", help);
    cr_expect(!file_exists(their("build")));
}

Test(loop, checking_everything_keeps_its_order_and_gets_past_a_file_that_is_no_text) {
    Ran ran = type("cp solutions/03-*/exercise.cu exercises/03-*/; printf 'a\\0b' >\"$(ls "
                   "exercises/02*/exercise.cu)\"; make check BACKEND=cpu");
    EXPECT_HAS(ran.output, "holds NUL bytes");
    EXPECT_HAS(ran.output, "? 02 check-every-call: it could not be checked.");
    EXPECT_HAS(ran.output, "✓ 03");
    EXPECT_HAS(ran.output, "\n1 of ");
    const char *rest = ran.output;
    Exercises exercises = list_exercises();
    FOR_EACH(const Exercise, exercise, &exercises) {
        rest = strstr(rest, format(" %s:", exercise->title));
        cr_assert_not_null(rest, "%s is out of order in:\n%s", exercise->name, ran.output);
    }
    EXPECT_HAS(type("make progress").output, "] 1 of ");
}
