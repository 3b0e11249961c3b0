// `pitchcheck grade` and `pitchcheck gradescope`: from their options to their reports.
#include "base/files.h"
#include "cli/command.h"
#include "cli/grade.h"
#include "grade/grading.h"
#include "grade/state.h"
#include "grade/upload.h"
#include "process/machine.h"
#include "process/workers.h"
#include "report/style.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { USUAL_SECONDS = 60, MOST_SECONDS = 3600, MOST_JOBS = 1024 };

static void add_secret(Grading *grading, const char *path) {
    const char *secret = path ? absolute_path(path) : NULL;
    if (secret && !equal(secret, "/")) APPEND(&grading->sandbox.secrets, secret);
}

// Whatever started the grader may have left it open files, which a sandbox would inherit.
static void withhold_open_files(void) {
    Strings descriptors = list_folder("/proc/self/fd");
    FOR_EACH(const char *, name, &descriptors) {
        int descriptor = (int)strtol(*name, NULL, 10);
        if (descriptor > STDERR_FILENO) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
}

static Grading read_settings(const GradeOptions *options) {
    withhold_open_files();
    Grading grading = {
        .tasks = choose_tasks(options->exercises),
        .jobs = parse_count(options->jobs, "the number of jobs", count_cores(), MOST_JOBS),
        .seed = parse_seed(options->seed),
        .backend = options->backend ? parse_backend(options->backend) : BACKEND_CPU};
    grading.sandbox = (Sandbox){
        .kind = options->wrapper ? SANDBOX_WRAPPER : SANDBOX_BUBBLEWRAP,
        .wrapper = options->wrapper,
        .has_toolkit = grading.backend != BACKEND_CPU,
        .seconds = parse_count(options->seconds, "the time limit", USUAL_SECONDS, MOST_SECONDS)};
    add_secret(&grading, format("%s/solutions", course_root()));
    add_secret(&grading, format("%s/checker/specs", course_root()));
    add_secret(&grading, getenv("HOME"));
    return grading;
}

static void require_working_machine(const Grading *grading) {
    require_enough_limits();
    const char *fault = try_sandbox(grading);
    if (fault && grading->sandbox.kind == SANDBOX_BUBBLEWRAP)
        fatal("grading needs a sandbox, and bubblewrap does not work here:\n  %s\nName your site's "
              "own with WRAPPER=...; see book/reference/instructors.md.",
              printable_lines(fault));
    if (fault)
        fatal("grading needs a sandbox, and this one will not do:\n  %s", printable_lines(fault));
    fault = try_starter(grading, grading->tasks.items);
    if (fault)
        fatal("nothing was graded, because even a starter cannot be checked in the sandbox:\n  %s",
              printable_lines(fault));
}

// "I/N" keeps every Nth student, from the Ith. Returns I.
static unsigned keep_shard(Grading *grading, const char *shard) {
    enum { MOST_SHARDS = 100000 };
    char *rest = format("%s", shard);
    const char *first = strsep(&rest, "/");
    if (!rest) fatal("a shard is written as in 2/8, not \"%s\"", shard);
    unsigned count = parse_count(rest, "the number of shards", 1, MOST_SHARDS);
    unsigned number = parse_count(first, "the shard", 1, count);
    size_t kept = 0;
    for (size_t i = number - 1; i < grading->submissions.count; i += count)
        grading->submissions.items[kept++] = grading->submissions.items[i];
    grading->submissions.count = kept;
    return number;
}

static const char *require_submissions(const char *path) {
    const char *folder = absolute_path(path);
    struct stat status;
    if (!folder || stat(folder, &status) != 0) fatal("cannot read %s: %s", path, strerror(errno));
    if (!S_ISDIR(status.st_mode))
        fatal("%s is not a folder; if it is the whole class's archive, unpack it first", path);
    return folder;
}

// `path` need not exist yet.
static bool lies_within(const char *path, const char *folder) {
    while (!file_exists(path)) path = folder_of(path);
    return starts_with(format("%s/", absolute_path(path)), format("%s/", folder));
}

int run_grade(Strings operands) {
    const GradeOptions *options = &grade_options;
    if (!operands.count || !*operands.items[0])
        fatal("name the folder of submissions, as in SUBMISSIONS=week-3");
    if (options->shard && options->merge) fatal("--merge is for all the shards, not for one");
    const char *folder = require_submissions(operands.items[0]);
    const char *results = options->results ? options->results : format("%s-grades", folder);
    if (lies_within(results, folder)) fatal("the results cannot go among the submissions");
    Grading grading = read_settings(options);
    read_roster(&grading, folder);
    unsigned shard = options->shard ? keep_shard(&grading, options->shard) : 0;
    open_results(&grading, results, options->seed, shard);
    if (!options->exercises) keep_to_first_tasks(&grading);
    umask(022); // The sandbox's user must be able to read what it compiles.
    add_secret(&grading, folder);
    add_secret(&grading, grading.results);
    if (!options->merge) require_working_machine(&grading);
    collect_class(&grading);
    if (!options->merge) mark_class(&grading);
    if (shard) return EXIT_SUCCESS;
    Gradebook book = open_gradebook(&grading, last_part(folder));
    return write_class_reports(&book, grading.results) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run_gradescope(Strings operands) {
    Grading grading = read_settings(&grade_options);
    if (!operands.count) {
        printf("The assignment has %s, and its points add up to %g.\n",
               counted(grading.tasks.count, "exercise"), points_possible(&grading.tasks));
        return EXIT_SUCCESS;
    }
    if (operands.count != 2) fatal("name the submission's folder and the one for the results");
    const char *folder = require_submissions(operands.items[0]), *results = operands.items[1];
    APPEND(&grading.submissions, (Submission){"student", "student", words(folder, NULL)});
    open_results(&grading, format("%s/grading", results), grade_options.seed, 0);
    umask(022);
    add_secret(&grading, folder);
    add_secret(&grading, results);
    const char *fault = try_sandbox(&grading);
    if (fault && geteuid() == 0) {
        printf("No bubblewrap (%s), so answers run as an unprivileged user.\n", printable(fault));
        grading.sandbox.kind = SANDBOX_USER;
    }
    require_working_machine(&grading);
    collect_class(&grading);
    mark_class(&grading);
    Gradebook book = open_gradebook(&grading, "");
    publish(format("%s/results.json", results), print_gradescope_results, &book);
    return EXIT_SUCCESS;
}
