// Machines in a bad way. Each gets a clear message or a verdict, and the learner's work is kept.
#include "tests/support.h"

SUITE(stress);

// A limit on the size of files makes writes fail as they do on a full disk.
Test(stress, a_full_disk_is_not_blamed_on_the_learner) {
    const char *course = fresh_course("course");
    const char *answer =
        scratch_file("course/exercises/12-describing-the-host/exercise.cu", solution_of("12"));
    cr_assert_eq(shell(course, "make check EX=12 BACKEND=cpu").status, 0);
    for (unsigned blocks = 1; blocks <= 512; blocks *= 8) {
        Ran ran = shell(course,
                        "(trap '' XFSZ; ulimit -f %u; build/pitchcheck check 12 --backend cpu; "
                        "echo status $?) 2>&1 | cat",
                        blocks);
        EXPECT_HAS(ran.output, "ulimit -f");
        EXPECT_HAS(ran.output, "status 2");
    }
    EXPECT_HAS(
        shell(course, "(trap '' XFSZ; ulimit -f 0; build/pitchcheck reset 12) 2>&1 | cat").output,
        "File too large");
    cr_expect_str_eq(project_file(answer), solution_of("12"));
    EXPECT_HAS(shell(course, "make progress EX=12").output, "passed");
}

// What the program leaves behind takes the room that the model's record was going to use.
Test(stress, nor_is_one_that_fills_up_under_the_model) {
    if (shell(scratch_path(""), "mkdir disk; unshare -Urm mount -t tmpfs disk disk").status)
        cr_skip_test("this needs a user namespace, to mount a small disk in");
    scratch_file("program.cu", "int main() { system(\"cat /dev/zero >disk/filler\"); void *p; "
                               "return cudaMalloc(&p, 4); }");
    static const char *const SIZES[] = {"44k", "40m"};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        Ran ran = shell(scratch_path(""),
                        "unshare -Urm sh -c 'mount -t tmpfs -o size=%s disk disk; TMPDIR=$PWD/disk "
                        "pitchcheck explain program.cu'",
                        SIZES[i]);
        cr_expect_eq(ran.status, 2, "%s", ran.output);
        EXPECT_HAS(ran.output, "the disk is full");
    }
}

Test(stress, a_new_compiler_does_not_meet_the_old_ones_headers) {
    const char *course = fresh_course("course");
    const char *check = "CXX=$PWD/compiler make check EX=01 BACKEND=cpu "
                        "FILE=solutions/01-first-round-trip/exercise.cu";
    // A precompiled header is no good to a compiler of another standard, as to one of another
    // version.
    static const char *const STANDARDS[] = {"gnu++17", "gnu++20"};
    for (size_t i = 0; i < COUNT_OF(STANDARDS); i++) {
        scratch_file(
            "course/compiler",
            format("#!/bin/sh\nexec g++ \"$@\" -std=%s -Werror=invalid-pch -Winvalid-pch\n",
                   STANDARDS[i]));
        Ran ran = shell(course, "chmod +x compiler; %s", check);
        cr_expect_eq(ran.status, 0, "%s", ran.output);
    }
}

Test(stress, eight_jobs_from_nothing) {
    Ran ran = shell(fresh_course("course"),
                    "rm -r build/pitch* build/share; make -j8 start progress hint BACKEND=cpu");
    cr_expect_eq(ran.status, 0, "%s", ran.output);
    EXPECT_HAS(ran.output, "✗ 01 first-round-trip");
}

// Root may write anywhere, but not beneath a plain file.
Test(stress, a_checkout_that_cannot_be_built_in_says_what_to_do) {
    Ran ran = shell(fresh_course("course"), "make -j8 check EX=01 BUILD=README.md/build");
    cr_expect_eq(ran.status, 2);
    EXPECT_HAS(ran.output, "The checker cannot be built in README.md/build. Copy the course");
    EXPECT_LACKS(ran.output, "install:");
}

Test(stress, junk_gets_a_short_compile_error) {
    Text junk = {0};
    for (unsigned i = 0, state = 1; i < 200000; i++) {
        char byte = (char)((state = state * 1103515245 + 12345) >> 16 | 1);
        text_add_bytes(&junk, &byte, 1);
    }
    Checked checked = check_text("01", text_string(&junk));
    expect_finding(checked, "build-error", "compile-error");
    cr_expect_lt(strlen(checked.output), 3000);
    EXPECT_LACKS(checked.output, "\033");
}

Test(stress, no_folder_for_temporary_files) {
    Ran ran = shell(scratch_path(""), "TMPDIR=$PWD/absent pitchcheck check 01 --starter");
    cr_expect_eq(ran.status, 2);
    EXPECT_HAS(ran.output, "cannot make a folder in");
}

Test(stress, a_tilde_that_the_shell_left_alone_means_home) {
    scratch_file("my home/a, b $1.cu", "int main() {}\n");
    Ran ran = shell(fresh_course("course"), "HOME='%s' make explain 'FILE=~/a, b $1.cu'",
                    scratch_path("my home"));
    cr_expect_eq(ran.status, 0, "%s", ran.output);
}
