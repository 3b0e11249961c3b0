// What nvcc refuses in device code although it is good C++, and which shows in the built program.
#include "diagnose/build.h"
#include "model/device.h"

static Place start_of(Program *program, const Symbol *function) {
    return place_of(program, (Site){{(uint32_t)function->address}}, 0);
}

Findings diagnose_device_limits(Program *program, const Build *build) {
    Findings findings = {0};
    size_t constant_bytes = 0;
    FOR_EACH(const Symbol, symbol, &build->symbols) {
        if (symbol->space == SPACE_CONSTANT) constant_bytes += symbol->bytes;
        if (symbol->shared_bytes > MAX_SHARED_BYTES)
            add_detail(add_finding(&findings, CAUSE_COMPILE_ERROR, start_of(program, symbol),
                                   "`%s` has %zu bytes of __shared__ variables; the limit is %d",
                                   plain_name(symbol->name), symbol->shared_bytes,
                                   MAX_SHARED_BYTES),
                       "A kernel can have more only as `extern __shared__` memory, after "
                       "cudaFuncSetAttribute.");
    }
    FOR_EACH(const Crossing, crossing, &build->crossings)
        if (equal(crossing->to->name, VARIABLE_LENGTH_HOOK))
            add_detail(add_finding(&findings, CAUSE_COMPILE_ERROR,
                                   place_of(program, crossing->site, 0),
                                   "the size of an array in device code must be a constant"),
                       "nvcc sets aside each thread's memory when it compiles the kernel.");
    if (constant_bytes > MAX_CONSTANT_BYTES)
        add_finding(&findings, CAUSE_COMPILE_ERROR, whole_file(program),
                    "the __constant__ variables have %zu bytes in all; the limit is %d",
                    constant_bytes, MAX_CONSTANT_BYTES);
    return findings;
}
