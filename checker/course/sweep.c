#include "course/sweep.h"

#include "base/files.h"
#include "process/workers.h"
#include <stdlib.h>
#include <sys/mman.h>

// A worker fills in its line, in memory that it shares with this process.
typedef struct {
    bool is_over, is_in_trouble;
    Verdict verdict;
    char summary[400];
} Line;

typedef struct {
    Exercises exercises;
    Checking how;
    Line *lines;
    size_t *printed;
} Sweep;

static void check_in_worker(const void *context, size_t index) {
    const Sweep *sweep = context;
    const Exercise *exercise = &sweep->exercises.items[index];
    Report report = {.verdict = VERDICT_BUILD_ERROR,
                     .summary =
                         format("its file is missing; see %s.", command_for(exercise, "reset"))};
    // Several workers cannot share a line of status, and have no use for the terminal.
    setenv("TERM", "dumb", 1);
    setenv("PICTURES_OUTPUT", "", 1); // A line has no room to name them.
    if (sweep->how.takes_starter || file_exists(exercise->file))
        report = check_one(exercise, sweep->how);
    Line *line = &sweep->lines[index];
    line->verdict = report.verdict;
    snprintf(line->summary, sizeof line->summary, "%s", report.summary);
}

static void print_ready_lines(const void *context, size_t index, bool has_failed) {
    const Sweep *sweep = context;
    if (has_failed)
        sweep->lines[index] =
            (Line){.is_in_trouble = true, VERDICT_UNSUPPORTED, "it could not be checked."};
    sweep->lines[index].is_over = true;
    for (size_t *next = sweep->printed;
         *next < sweep->exercises.count && sweep->lines[*next].is_over; ++*next) {
        const Line *line = &sweep->lines[*next];
        print_verdict(stdout, &(Report){.verdict = line->verdict,
                                        .title = sweep->exercises.items[*next].title,
                                        .summary = line->summary});
    }
    fflush(stdout);
}

int check_whole_course(Checking how) {
    size_t printed = 0, passed = 0, in_trouble = 0;
    Sweep sweep = {list_exercises(), how, NULL, &printed};
    size_t count = sweep.exercises.count;
    sweep.lines = mmap(NULL, (count + 1) * sizeof(Line), PROT_READ | PROT_WRITE,
                       MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (sweep.lines == MAP_FAILED) fatal("out of memory");
    // A GPU may have room for only one check at a time.
    run_jobs(&(Jobs){NULL, count, NULL, check_in_worker, print_ready_lines, &sweep},
             will_use_gpu(how.backend) ? 1 : count_cores());
    for (const Line *line = sweep.lines; line < sweep.lines + count; line++) {
        passed += line->verdict == VERDICT_PASS;
        in_trouble += line->is_in_trouble;
    }
    printf("\n%zu of %s pass.\n", passed, counted(count, "exercise"));
    return in_trouble ? EXIT_TROUBLE : passed == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
