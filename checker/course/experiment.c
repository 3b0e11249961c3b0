#include "course/experiment.h"

#include "base/files.h"
#include "course/answer.h"
#include "report/style.h"
#include <stdlib.h>
#include <unistd.h>

// Shorter than explain's limit: an exercise's main works on a tiny input.
enum { EXPERIMENT_SECONDS = 10 };

static void announce(const char *sentence) {
    print_wrapped(stderr, "", 0, sentence);
    fputc('\n', stderr);
}

// What pictures.h cannot find out for itself, since the program is built in another folder and
// prints into a pipe.
static void prepare_pictures(const char *source) {
    setenv("PICTURES_DATA", support_path("share/data"), 0);
    setenv("PICTURES_OUTPUT", folder_of(source), 0);
    if (isatty(STDOUT_FILENO)) setenv("PICTURES_TERMINAL", "1", 1);
}

static Report run_main(Request request, Strings arguments) {
    if (will_use_gpu(request.backend)) {
        announce(format("Running %s on the GPU, built by nvcc.", request.shown_path));
        Report report = run_program_on_gpu(request, arguments);
        if (report.verdict != VERDICT_UNSUPPORTED) return report;
        if (request.backend == BACKEND_GPU)
            fatal("cannot use the GPU: %s.\nBACKEND=cpu needs none.", report.summary);
        announce(format("No GPU could run it (%s).", report.summary));
    }
    announce(format("Running %s on the CPU model.", request.shown_path));
    return explain_program(request, arguments,
                           (Limits){EXPERIMENT_SECONDS, USUAL_MEMORY_MIB, USUAL_OUTPUT_MIB});
}

bool run_experiment(const Exercise *exercise, const char *file, Backend backend,
                    Strings arguments) {
    if (!file) require_answer(exercise);
    Request request = {.path = file ? file : exercise->file,
                       .shown_path = file ? file : relative_path(exercise->file),
                       .title = exercise->title,
                       .backend = backend,
                       .only_if_stopped = true};
    prepare_pictures(request.shown_path);
    Report report = run_main(request, arguments);
    if (report.verdict == VERDICT_PASS || report.verdict == VERDICT_FAIL) fputc('\n', stderr);
    if (report.verdict != VERDICT_PASS) {
        print_report(stderr, &report);
        return false;
    }
    // No tick: a wrong program runs to its end as happily as a right one.
    print_wrapped(stderr, "", 0, format("%s: %s", report.title, report.summary));
    fprintf(stderr, "This did not check your answer; %s does.\n", command_for(exercise, "check"));
    return true;
}
