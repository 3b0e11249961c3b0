// pitchcheck check: grades one exercise, or all of them.
#include "cli/command.h"
#include "course/attempt.h"
#include "course/sweep.h"
#include <stdlib.h>

static const char *backend, *file, *report_path, *seed, *starter;

static int run(Strings operands) {
    clear_report_file(report_path);
    Checking how = {parse_backend(backend), parse_seed(seed), .takes_starter = starter};
    if (!operands.count && !current_exercise()) {
        if (file || report_path) fatal("say which exercise this is for, as in EX=07");
        return check_whole_course(how);
    }
    Exercise exercise = operands.count ? find_exercise(operands.items[0]) : *current_exercise();
    Report report = file ? grade_file(&exercise, (Request){.path = file,
                                                           .shown_path = file,
                                                           .backend = how.backend,
                                                           .seed = how.seed,
                                                           .draws_images = true})
                         : check_one(&exercise, how);
    advise_on_failure(&report, &exercise);
    if (!file && !starter) advise_on_pass(&report, &exercise);
    print_report(stdout, &report);
    if (report_path) write_json_report(report_path, &report);
    return report.verdict == VERDICT_PASS ? EXIT_SUCCESS : EXIT_FAILURE;
}

SUBCOMMAND(.name = "check", .operands = "[EXERCISE]", .most_operands = 1, .run = run,
           .summary =
               "Grades an exercise: the one named, the one whose folder this is, or else all.",
           .options = {
               BACKEND_OPTION(&backend),
               {"file", "FILE", &file, "grade this file instead, and record no progress"},
               {"starter", NULL, &starter, "grade the pristine starter, and record no progress"},
               SEED_OPTION(&seed),
               REPORT_OPTION(&report_path)})
