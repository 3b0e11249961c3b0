// Runs a program's own main on the model.
#include "base/files.h"
#include "compile/toolchain.h"
#include "diagnose/evidence.h"
#include "pipeline/stages.h"
#include "process/relay.h"
#include "specs/run_files.h"
#include <signal.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

static Command command_with(Strings command, Strings arguments, unsigned seconds) {
    FOR_EACH(const char *, argument, &arguments) APPEND(&command, *argument);
    return (Command){.arguments = command, .seconds = seconds};
}

// Between kernels the program may be waiting for its user, so there is nothing to show.
static const char *describe_progress(const void *folder) {
    Progress now = read_progress(folder, 0);
    if (now.blocks_done >= now.blocks) return NULL;
    return format("launch %zu, block %zu of %zu", now.launches, now.blocks_done + 1, now.blocks);
}

// Folding would put a crash down to the mistake that came before it. Here it is the crash that must
// be shown, and the mistake that must not.
static void report_stop(Report *report, Program *program, const Observations *seen, int status) {
    bool has_ended = seen->stop.kind == STOP_RETURNED || seen->stop.kind == STOP_EXITED;
    report->verdict = has_ended ? VERDICT_PASS : VERDICT_FAIL;
    report->summary =
        has_ended ? format("it exited with status %d.", status) : "it did not get to its end.";
    if (has_ended) return;
    Evidence evidence = {.seen = seen, .program = program, .went_wrong = true};
    diagnose_stop(&evidence);
    FOR_EACH_ACCESS(access, evidence.seen)
        if (seen->stop.kind == STOP_BAD_ACCESS && access->launch == ON_HOST &&
            same_place(place(&evidence, access->site), place(&evidence, seen->stop.site)))
            diagnose_access(&evidence, access);
    report->findings = fold_findings(evidence.findings);
}

static void run_on_model(Report *report, Program *program, const Build *build, Strings arguments,
                         Limits limits, bool only_if_stopped) {
    write_settings(program->folder, 0,
                   &(Settings){.pitch_alignment = USUAL_PITCH_ALIGNMENT,
                               .seconds = limits.seconds,
                               .memory_mib = limits.memory_mib,
                               .flushes_lines = isatty(STDOUT_FILENO)});
    Strings runner = model_runner(program->folder);
    add_words(&runner, "main", program->folder, library_path(program), NULL);
    Relay relay = {(size_t)limits.output_mib * MIB, OUTPUT_LIMIT_SIGNAL, describe_progress,
                   program->folder};
    bool overflowed = false;
    int status = run_relayed(command_with(runner, arguments, 0), &relay, &overflowed).status;
    Observations *seen = read_observations(program->folder, 0);
    if (overflowed) { // It may have ended before the signal came.
        seen->stop.kind = STOP_OUTPUT_LIMIT;
        seen->stop.code = (int)limits.output_mib;
    }
    if (!accept_load(report, program, build, seen)) return;
    if (only_if_stopped) {
        report_stop(report, program, seen, status);
        return;
    }
    set_findings(report, fold_findings(diagnose_run(
                             (Evidence){.seen = seen, .program = program, .went_wrong = status})));
    bool has_mistake = any_mistake(&report->findings);
    report->verdict = has_mistake || status ? VERDICT_FAIL : VERDICT_PASS;
    report->summary =
        has_mistake ? "the model saw something wrong."
        : status    ? format("it exited with status %d, and the checker found no cause.", status)
                    : "it ran on the model, which saw nothing wrong.";
    if (status && !has_mistake)
        APPEND(&report->remarks,
               "The model cannot know which elements you meant. If a result is wrong, compare each "
               "position, extent, `ysize` and grid with your data's shape.");
}

Report explain_program(Request request, Strings arguments, Limits limits) {
    Report report = {.title = request.title};
    Program program = open_program(request.path, request.shown_path, make_scratch_folder());
    Child compiler = start_model_build(&program);
    Build build = finish_model_build(&program, &compiler);
    if (accept_build(&report, &program, &build, NULL))
        run_on_model(&report, &program, &build, arguments, limits, request.only_if_stopped);
    close_program(&program);
    remove_scratch_folder();
    return report;
}
