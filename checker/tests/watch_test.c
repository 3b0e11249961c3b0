// `make watch` in a real terminal: tmux, on a socket of the test's own. The shell in it is sh,
// which does not repair the terminal after a program, as bash would.
#include "report/style.h"
#include "tests/learner.h"
#include <unistd.h>

enum { LOOKS = 1200, LOOK_MICROSECONDS = 50000 };

static const char *tmux(const char *arguments) {
    return shell(their(""), "tmux -u -f /dev/null -S '%s' %s", scratch_path("tmux"), arguments)
        .output;
}

static void close_terminal(void) {
    tmux("kill-server");
    end_test();
}

TestSuite(watch, .init = begin_learning, .fini = close_terminal, .timeout = 900);

static const char *await(const char *text) {
    const char *screen = "";
    for (int look = 0; look < LOOKS; look++, usleep(LOOK_MICROSECONDS))
        if (strstr(screen = tmux("capture-pane -p -J"), text)) return screen;
    cr_assert_fail("\"%s\" never came:\n%s", text, screen);
    return screen;
}

static void await_file(const char *name) {
    for (int look = 0; look < LOOKS && !file_exists(scratch_path(name)); look++)
        usleep(LOOK_MICROSECONDS);
    cr_assert(file_exists(scratch_path(name)), "%s never came", name);
}

static void press(const char *key) {
    tmux(format("send-keys %s", key));
}

static void enter(const char *line) {
    tmux(format("send-keys \"%s\" Enter", line));
}

static const char *terminal_settings(void) {
    return shell(their(""), "stty -g -F %s", split_lines(tmux("display -p '#{pane_tty}'")).items[0])
        .output;
}

// Returns the terminal's settings from before `command`. They are not the usual ones.
static const char *open_terminal(const char *command) {
    tmux("new-session -d -x 80 -y 50 env -u ENV 'PS1=ready> ' sh -i");
    await("ready>");
    enter("stty erase ^H; echo set' 'up");
    await("set up");
    const char *settings = terminal_settings();
    enter(command);
    return settings;
}

static void expect_as_found(const char *settings) {
    await("\nready>");
    cr_expect_str_eq(terminal_settings(), settings);
}

static void save_by_renaming(const char *exercise, const char *text) {
    replace_file(answer_path(exercise), text, strlen(text));
}

Test(watch, follows_every_kind_of_save) {
    open_terminal("make watch");
    await("(unsolved)");
    await("✗ 01");
    save_answer("01", "first_slip;");
    await("first_slip");
    save_by_renaming("01", "second_slip;");
    await("second_slip");
    save_by_renaming("01", "third_slip;");
    await("third_slip");
    unlink(answer_path("01"));
    await("make reset");
    save_by_renaming("01", solution_of("01"));
    const char *screen = await("(solved)");
    EXPECT_HAS(screen, "1 of ");
    EXPECT_HAS(screen, "Next is 02 check-every-call");
    EXPECT_LACKS(screen, "slip");
    EXPECT_HAS(type("make progress").output, "passed on the model");
}

Test(watch, goes_on_with_a_checker_that_is_rebuilt_under_it) {
    const char *settings = open_terminal("make watch EX=2");
    await("(unsolved)");
    type("mv build/pitchcheck build/old");
    press("c");
    await("the checker has been removed");
    type("cp build/old build/new; rm build/old; mv build/new build/pitchcheck");
    await("✗ 02");
    save_answer("02", solution_of("02"));
    await("(solved)");
    press("q");
    expect_as_found(settings);
}

Test(watch, keys) {
    const char *settings = open_terminal("cd exercises/02-* && make watch");
    await("(unsolved)");
    cr_expect_str_neq(terminal_settings(), settings);
    press("F1 F2 Up"); // These end in P, Q and A.
    usleep(4 * LOOK_MICROSECONDS);
    press("h");
    await("Hint 1 of 3 for 02");
    press("h");
    await("Hint 2 of 3 for 02");
    press("l");
    await("> · 02 check-every-call");
    press("r");
    await("sent 11, got back");
    press("c");
    await("✗ 02");
    press("n");
    await("✗ 03");
    press("p p");
    await("✗ 01");
    Strings lines = split_lines(await("(unsolved)"));
    FOR_EACH(const char *, line, &lines) cr_expect_leq(text_width(*line), COLUMNS, "%s", *line);
    press("q");
    expect_as_found(settings);
    enter("echo status \\$?");
    await("status 0");
}

// Leaves watch waiting for an nvcc that takes ten minutes.
static const char *open_with_slow_check(void) {
    save_answer("01", solution_of("01"));
    const char *nvcc = with_nvcc(format("echo $$ >'%s'; exec sleep 600", scratch_path("slow")));
    const char *settings = open_terminal(format("make watch %s", nvcc));
    await_file("slow");
    return settings;
}

static void expect_slow_check_gone(void) {
    cr_expect_neq(shell(scratch_path(""), "kill -0 $(cat slow)").status, 0);
}

Test(watch, a_slow_check_holds_up_neither_keys_nor_saves) {
    open_with_slow_check();
    press("h");
    await("Hint 1 of 3");
    save_by_renaming("01", starter_of("01"));
    await("✗ 01");
    expect_slow_check_gone();
    EXPECT_LACKS(type("make progress").output, "passed");
}

Test(watch, control_c) {
    const char *settings = open_with_slow_check();
    press("C-c");
    await("ready>");
    cr_expect_str_eq(terminal_settings(), settings);
    expect_slow_check_gone();
}

Test(watch, sigterm) {
    const char *settings = open_with_slow_check();
    const char *terminal_shell = split_lines(tmux("display -p '#{pane_pid}'")).items[0];
    type("kill -TERM $(cat /proc/%s/task/%s/children)", terminal_shell, terminal_shell);
    expect_as_found(settings);
    expect_slow_check_gone();
}

Test(watch, control_z_and_back) {
    const char *settings = open_terminal("make watch");
    await("(unsolved)");
    press("C-z");
    expect_as_found(settings);
    save_answer("01", solution_of("01"));
    enter("fg");
    await("(solved)");
    press("h");
    await("Hint 1 of 3");
    press("q");
    expect_as_found(settings);
}

Test(watch, colour_unless_it_is_refused) {
    open_terminal("make watch");
    await("(unsolved)");
    EXPECT_HAS(tmux("capture-pane -p -e"), "\033[31m");
    press("q");
    await("\nready>");
    enter("NO_COLOR=1 make watch EX=2");
    await("02-check-every-call/exercise.cu (unsolved)");
    EXPECT_LACKS(tmux("capture-pane -p -e"), "\033[");
}

Test(watch, through_pipes) {
    Ran ran = type("touch log; { until grep -q unsolved log; do sleep 0.1; done; printf hq; } | "
                   "make watch | cat >log; cat log");
    EXPECT_HAS(ran.output, "✗ 01");
    EXPECT_HAS(ran.output, "Hint 1");
    // With no keys it goes on, until nobody is reading.
    ran = type("make watch </dev/null 2>&1 | { grep -m1 Watching; exec <&-; echo >>'%s'; }",
               answer_path("01"));
    EXPECT_HAS(ran.output, "Watching");
}
