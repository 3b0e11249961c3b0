#include "process/machine.h"

#include "base/files.h"
#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MIB = 1 << 20, WIDTH = 80, LOG_LINES = 4, LONGEST_LOG_LINE = 200 };

typedef struct {
    int resource;
    char option; // Of the shell's `ulimit`.
    const char *what;
    rlim_t unit;
    rlim_t least; // With less, no check is begun.
    rlim_t ample; // With less, the limit is named after a fault.
} Limit;

static const Limit LIMITS[] = {
    {RLIMIT_NOFILE, 'n', "open files", 1, 32, 256},
    {RLIMIT_NPROC, 'u', "processes", 1, 16, 1024},
    {RLIMIT_CPU, 't', "seconds of processor time", 1, 10, 120},
    {RLIMIT_FSIZE, 'f', "MiB in a file", MIB, 512, 2048},
    {RLIMIT_AS, 'v', "MiB of address space", MIB, 512, 16384},
    {RLIMIT_DATA, 'd', "MiB of data", MIB, 512, 16384},
    {RLIMIT_STACK, 's', "MiB of stack", MIB, 1, 8},
};

static rlim_t allowed_by(const Limit *limit) {
    struct rlimit now = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(limit->resource, &now);
    return now.rlim_cur / limit->unit;
}

// Each child counts until it is waited for.
static bool can_start(rlim_t processes) {
    if (!processes) return true;
    pid_t child = fork();
    if (child == 0) _exit(0);
    if (child < 0) return false;
    bool can = can_start(processes - 1);
    waitpid(child, NULL, 0);
    return can;
}

// The limit on processes counts the user's other ones too, so only trying shows what is left.
static bool is_too_low(const Limit *limit) {
    rlim_t allowed = allowed_by(limit);
    if (limit->resource == RLIMIT_NPROC && allowed < limit->ample) return !can_start(limit->least);
    return allowed < limit->least;
}

void require_enough_limits(void) {
    for (const Limit *limit = LIMITS; limit < LIMITS + COUNT_OF(LIMITS); limit++)
        if (is_too_low(limit))
            fatal("nothing was checked: a limit is too low.\n"
                  "`ulimit -%c` must leave the checker at least %ju %s.\n"
                  "Raise the limit, or ask whoever runs this machine to raise it.",
                  limit->option, (uintmax_t)limit->least, limit->what);
}

// Breaks the line between words, and drops what a terminal would take for a command.
static void add_quoted_line(Text *text, const char *line) {
    char *rest = format("%.*s", LONGEST_LOG_LINE, line);
    for (char *at = rest; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = ' ';
    size_t column = WIDTH;
    for (const char *word; (word = strsep(&rest, " "));) {
        if (!*word) continue;
        if (column + 1 + strlen(word) > WIDTH) text_add(text, "\n "), column = 1;
        text_add(text, " %s", word);
        column += 1 + strlen(word);
    }
}

void machine_fault(const char *what, const char *log, const char *remedy) {
    Text message = {0};
    text_add(&message, "nothing was checked: %s.", what);
    const char *said = log ? read_file(log, NULL) : NULL;
    Strings lines = split_lines(said ? said : "");
    for (size_t i = 0; i < lines.count && i < LOG_LINES; i++)
        add_quoted_line(&message, lines.items[i]);
    text_add(&message, "\n%s", remedy);
    for (const Limit *limit = LIMITS; limit < LIMITS + COUNT_OF(LIMITS); limit++)
        if (allowed_by(limit) < limit->ample)
            text_add(&message, "\n`ulimit -%c` allows only %ju %s. Raising it may help.",
                     limit->option, (uintmax_t)allowed_by(limit), limit->what);
    fatal("%s", text_string(&message));
}
