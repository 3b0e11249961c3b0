// The program's malloc and new.
#pragma once

// For when the entry function has returned: notes a block that it allocated and cannot free.
void note_lost_heap(void);
