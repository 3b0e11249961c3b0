#include "process/status.h"

#include "base/text.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_shown;

bool can_show_status(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && equal(terminal, "dumb"));
}

// The line is cut at the terminal's edge, since one that wrapped could not be erased.
void show_status(const char *words) {
    if (!can_show_status()) return;
    fflush(stdout);
    fprintf(stderr, "\r\033[K\033[?7l%s\033[?7h\r", words);
    is_shown = true;
}

void hide_status(void) {
    if (is_shown) fputs("\r\033[K", stderr);
    is_shown = false;
}
