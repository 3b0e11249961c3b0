// checker/setup/need, on a pretend machine whose programs only say that they were called.
#include "tests/support.h"

SUITE(setup);

static void add_program(const char *name, const char *body) {
    shell(scratch_path(""), "chmod +x '%s'",
          scratch_file(format("bin/%s", name), format("#!/bin/sh\n%s\n", body)));
}

static void make_machine(const char *user) {
    add_program("id", format("echo %s", user));
    add_program("apt-get", "echo \"RAN apt-get $*\"");
    add_program("sudo", "echo 'RAN sudo'; exec \"$@\"");
    add_program("pandoc", "");
    shell(scratch_path("bin"), "ln -s \"$(command -v env)\" \"$(command -v grep)\" .");
    scratch_file("need", "PATH=$PWD/bin exec \"$COURSE/checker/setup/need\" \"$@\"");
}

Test(setup, root_installs_just_what_is_missing_and_shows_the_command) {
    make_machine("0");
    Ran ran = shell(scratch_path(""), "sh need pandoc shellcheck");
    cr_expect_eq(ran.status, 0);
    EXPECT_HAS(ran.output, "    apt-get update && apt-get");
    EXPECT_HAS(strstr(ran.output, "RAN apt-get -o"), "--no-install-recommends shellcheck\n");
    EXPECT_LACKS(ran.output, "pandoc");
    EXPECT_LACKS(ran.output, "sudo");
}

Test(setup, nothing_missing_means_silence) {
    make_machine("0");
    cr_expect_str_empty(shell(scratch_path(""), "sh need pandoc").output);
}

Test(setup, a_package_that_the_compiler_cannot_see_is_not_installed_again) {
    make_machine("0");
    add_program("cc", "exit 1");
    add_program("dpkg-query", "echo install ok installed");
    Ran ran = shell(scratch_path(""), "CC=cc sh need libjansson-dev");
    cr_expect_neq(ran.status, 0);
    EXPECT_HAS(ran.output, "CC=/usr/bin/gcc");
    EXPECT_LACKS(ran.output, "RAN");
}

Test(setup, others_are_asked_before_sudo) {
    make_machine("1000");
    Ran refused = shell(scratch_path(""), "echo n | script -qec 'sh need shellcheck' /dev/null");
    cr_expect_neq(refused.status, 0);
    EXPECT_HAS(refused.output, "[y/N]");
    EXPECT_LACKS(refused.output, "RAN");
    Ran agreed = shell(scratch_path(""), "echo y | script -qec 'sh need shellcheck' /dev/null");
    cr_expect_eq(agreed.status, 0);
    EXPECT_HAS(agreed.output, "RAN sudo");
}

Test(setup, with_nobody_to_ask_it_names_the_packages_and_stops) {
    make_machine("1000");
    Ran ran = shell(scratch_path(""), "setsid -w sh need shellcheck");
    cr_expect_neq(ran.status, 0);
    EXPECT_HAS(ran.output, "try again:\n    shellcheck\n");
    EXPECT_LACKS(ran.output, "RAN");
}

Test(setup, without_apt_it_names_the_packages_and_stops) {
    make_machine("0");
    Ran ran = shell(scratch_path(""), "rm bin/apt-get; sh need shellcheck");
    cr_expect_neq(ran.status, 0);
    EXPECT_HAS(ran.output, "try again:\n    shellcheck\n");
}
