// Processes that a child leaves behind. This process adopts them, so they can be found and ended
// even if they have left the child's process group.
#pragma once
#include <sys/types.h>

// From now on, orphans become this process's children. Those that it has already are spared.
void adopt_orphans(void);

// A child that this process started itself is spared until it is forgotten.
void spare_child(pid_t id);
void forget_child(pid_t id);

// Kills every other child, and whatever those leave behind. Safe in a signal handler.
void kill_orphans(void);
