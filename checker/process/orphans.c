#include "process/orphans.h"

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_CHILDREN = 64, LIST_BYTES = 4096 };

static volatile pid_t spared[MOST_CHILDREN];

// Returns how many ids it stored. With more children than fit, these are the first.
static int list_children(pid_t ids[static LIST_BYTES]) {
    char list[LIST_BYTES];
    int file = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC), count = 0;
    if (file < 0) return 0;
    ssize_t length = read(file, list, sizeof list);
    close(file);
    pid_t id = 0;
    for (ssize_t i = 0; i < length; i++) { // Each id has a space after it.
        if (list[i] != ' ') id = 10 * id + (list[i] - '0');
        else ids[count++] = id, id = 0;
    }
    return count;
}

static bool replace_spared(pid_t old, pid_t new) {
    for (int i = 0; i < MOST_CHILDREN; i++) {
        if (spared[i] != old) continue;
        spared[i] = new;
        return true;
    }
    return false;
}

void spare_child(pid_t id) {
    replace_spared(0, id);
}

void forget_child(pid_t id) {
    replace_spared(id, 0);
}

static bool is_spared(pid_t id) {
    return replace_spared(id, id);
}

void adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // A shell may have started some before it became this program, as for `> >(tee log)`.
    pid_t ids[LIST_BYTES];
    for (int i = list_children(ids); i-- > 0;) spare_child(ids[i]);
}

void kill_orphans(void) {
    pid_t ids[LIST_BYTES];
    for (bool found_one = true; found_one;) {
        found_one = false;
        for (int i = list_children(ids); i-- > 0;)
            if (!is_spared(ids[i]) && kill(ids[i], SIGKILL) == 0)
                found_one |= waitpid(ids[i], NULL, 0) > 0;
    }
}
