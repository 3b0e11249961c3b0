// pitchcheck progress: which exercises are solved, and where each passed.
#include "course/progress.h"
#include "cli/command.h"
#include "report/style.h"
#include <stdlib.h>

static int run(Strings operands) {
    if (operands.count) {
        print_progress_line(stdout, require_exercise(operands), false);
        return EXIT_SUCCESS;
    }
    const Exercise *next = next_unsolved(NULL);
    print_progress_list(stdout, next);
    putchar('\n');
    print_progress_bar(stdout);
    if (next) print_wrapped(stdout, "", 0, describe_next(next));
    return EXIT_SUCCESS;
}

SUBCOMMAND(.name = "progress", .operands = "[EXERCISE]", .most_operands = 1, .run = run,
           .summary = "Lists the exercises, and whether each passed on the model or on a GPU.")
