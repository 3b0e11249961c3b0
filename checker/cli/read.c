// pitchcheck read: shows an exercise's lesson. book/read.sh does the showing.
#include "cli/command.h"
#include "course/progress.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

static int run(Strings operands) {
    const char *name = require_exercise(operands)->name;
    if (chdir(course_root()) == 0) execlp("sh", "sh", "book/read.sh", name, NULL);
    fatal("cannot run book/read.sh: %s", strerror(errno));
}

SUBCOMMAND(.name = "read", .operands = "[EXERCISE]", .most_operands = 1, .run = run,
           .summary = "Shows the whole lesson, in a browser or else in the terminal.")
