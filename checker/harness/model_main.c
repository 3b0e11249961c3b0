// pitch-runner: the model, with a main that loads a program into it. The program is a small shared
// library, which links ten times faster than an executable would.
//
//     pitch-runner cases FOLDER PROGRAM         calls its entry function, a process to a case
//     pitch-runner main FOLDER PROGRAM ARGS...  calls its main
#include "harness/harness.h"
#include "model/blocks.h"
#include "model/lost_heap.h"
#include "model/races.h"
#include "model/record.h"
#include "model/shared.h"
#include "model/stop.h"
#include "model/threads.h"
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// A case may print this much. Writes past it fail, which printf takes in its stride.
enum { MAX_OUTPUT_BYTES = 1 << 20 };

typedef int MainFunction(int argc, char **argv, char **environment);

static const Variable *variables;
static size_t variable_bytes;

void give_up(cudaError_t error) {
    fprintf(stderr, "the model could not set up a case: %s\n", cudaGetErrorString(error));
    _exit(EXIT_NO_GPU);
}

void declare_buffer(Buffer buffer, size_t margin) {
    buffer.is_callers = true;
    if (margin) {
        add_block((Block){.buffer = buffer, .margin_before = margin, .margin_after = margin});
        return;
    }
    Block *block = find_block(buffer.start);
    buffer.id = block->buffer.id;
    block->buffer = buffer;
}

void reclaim_pinned(void *start) {
    HOLD_MODEL;
    Block *block = find_registration((uintptr_t)start, 1);
    if (block) check_host_use(block, USE_WRITE, 0, block->buffer.bytes);
    cudaHostUnregister(start);
}

cudaError_t call_entry(PitchEntry *entry, const PitchArgument *arguments) {
    for (size_t i = 0; i < seen->call_count; i++)
        seen->calls[i].live_before = seen->calls[i].live_allocations;
    harness_is_calling = false;
    cudaError_t status = entry(arguments);
    harness_is_calling = true;
    note_lost_heap();
    return status;
}

// The program's first constructor (see first.c) calls this, so that its others are watched too.
void pitch_program_loaded(const char *start, const char *end) {
    set_program_image((uintptr_t)start, (size_t)(end - start));
    for (size_t i = 0; i < variable_bytes / sizeof *variables; i++) {
        Buffer buffer = {.memory = variables[i].memory,
                         .start = (uintptr_t)start + variables[i].offset,
                         .bytes = variables[i].bytes};
        memcpy(buffer.name, variables[i].name, NAME_BYTES);
        if (buffer.memory == MEMORY_SHARED) add_shared_variable(buffer);
        else add_block((Block){.buffer = buffer});
    }
}

static void *load_function(const char *program, const char *name) {
    own_stack = host_stack;
    catch_stops();
    void *library = dlopen(program, RTLD_NOW);
    void *function = library ? dlsym(library, name) : NULL;
    if (function) return function;
    snprintf(seen->stop.loader_error, sizeof seen->stop.loader_error, "%s", dlerror());
    stop_program(STOP_NOT_LOADED, 0);
}

static _Noreturn void run_one_case(const char *program, size_t number) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    capture_output(number);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_OUTPUT_BYTES, MAX_OUTPUT_BYTES});
    CaseFile *file = map_run_file(CASE_FILE, number, NULL);
    PitchEntry *entry = (PitchEntry *)load_function(program, "pitch_entry");
    harness_is_calling = true;
    CaseFile *earlier = map_run_file(EARLIER_CASE_FILE, number, NULL);
    if (earlier) run_case(earlier, entry);
    run_case(file, entry);
    seen->stop.kind = STOP_RETURNED;
    fflush(NULL);
    _exit(EXIT_SUCCESS);
}

// Two workers take the cases in turn. Those that make a call fail are a sequence, so the first has
// them.
static int run_share(const char *program, size_t worker) {
    for (size_t number = 0; (seen = map_run_file(OBSERVATIONS_FILE, number, NULL)); number++) {
        if ((seen->settings.call_to_fail ? 0 : number % 2) != worker) continue;
        pid_t child = fork();
        if (child == 0) run_one_case(program, number);
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0) return EXIT_FAILURE;
        if (seen->stop.kind == STOP_NONE) {
            seen->stop.kind = WIFEXITED(status) ? STOP_EXITED : STOP_SIGNAL;
            seen->stop.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
        }
        // One time-out is enough to wait for, and there are only so many calls to make fail.
        if (seen->stop.kind == STOP_TIME_LIMIT || seen->stop.kind == STOP_MEMORY_LIMIT ||
            seen->stop.kind == STOP_NOT_LOADED)
            break;
        if (seen->settings.call_to_fail && !call_made_to_fail(seen)) break;
    }
    return EXIT_SUCCESS;
}

static int run_cases(const char *program) {
    pid_t second = fork();
    if (second == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        _exit(run_share(program, 1));
    }
    int status = run_share(program, 0), second_status = 0;
    if (second < 0 || waitpid(second, &second_status, 0) < 0 || second_status) return EXIT_FAILURE;
    return status;
}

int main(int argc, char **argv, char **environment) {
    int first_folder = open(".", O_PATH | O_CLOEXEC);
    if (argc < 4 || chdir(argv[2]) != 0) return EXIT_FAILURE;
    watch_host_stack();
    current_site(); // The unwinder's slow start is paid once, not in every case.
    variables = map_run_file(VARIABLES_FILE, 0, &variable_bytes);
    if (strcmp(argv[1], "cases") == 0) return run_cases(argv[3]);

    seen = map_run_file(OBSERVATIONS_FILE, 0, NULL);
    if (!seen || fchdir(first_folder) != 0) return EXIT_FAILURE;
    if (seen->settings.flushes_lines) setlinebuf(stdout);
    MainFunction *program_main = (MainFunction *)load_function(argv[3], "main");
    int status = program_main(argc - 3, argv + 3, environment);
    seen->stop = (Stop){.kind = STOP_RETURNED, .code = status};
    exit(status);
}
