#include "model/shared.h"

#include "model/device.h"
#include "model/include/pitch_launch.h"
#include <stdlib.h>

static _Alignas(ALLOCATION_ALIGNMENT) char dynamic_bytes[MAX_OPT_IN_SHARED_BYTES];
static Buffer dynamic = {.memory = MEMORY_SHARED, .name = "extern __shared__"};
static Buffer *variables;
static size_t variable_count;

void add_shared_variable(Buffer variable) {
    variables = reallocarray(variables, variable_count + 1, sizeof *variables);
    if (!variables) abort();
    variables[variable_count++] = variable;
}

void set_dynamic_shared_bytes(size_t bytes) {
    dynamic.start = (uintptr_t)dynamic_bytes;
    dynamic.bytes = bytes;
}

void *pitch_shared_base(void) {
    return dynamic_bytes;
}

const Buffer *shared_memory_at(uintptr_t address) {
    for (size_t i = 0; i < variable_count; i++)
        if (address - variables[i].start < variables[i].bytes) return &variables[i];
    return address - dynamic.start < sizeof dynamic_bytes ? &dynamic : NULL;
}
