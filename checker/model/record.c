#include "model/record.h"

#include "model/stop.h"
#include "observations/box.h"
#include <stdio.h>
#include <string.h>
#include <unwind.h>

// Records kept back for calls that went wrong, and for launches, however many others came first.
enum { RESERVED_FOR_ODD = 64, RESERVED_FOR_LAUNCHES = 64 };

Observations *seen;
bool harness_is_calling;

static uintptr_t image_start;
static size_t image_bytes;
static __thread cudaError_t last_error;
static cudaError_t device_fault;
static bool fault_was_reported;

void set_program_image(uintptr_t start, size_t bytes) {
    image_start = start;
    image_bytes = bytes;
}

bool is_in_program(uintptr_t address) {
    return address - image_start < image_bytes;
}

typedef struct {
    Site site;
    size_t depth;
} Walk;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *context) {
    Walk *walk = context;
    int was_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    if (!was_interrupted) address--; // A return address may already belong to the next line.
    if (is_in_program(address)) walk->site.frames[walk->depth++] = address - image_start;
    return walk->depth < SITE_DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

Site current_site(void) {
    Walk walk = {0};
    _Unwind_Backtrace(visit_frame, &walk);
    return walk.site;
}

Site site_of_code(uintptr_t return_address) {
    return (Site){{(uint32_t)(return_address - 1 - image_start)}};
}

size_t next_order(void) {
    static size_t order;
    return ++order;
}

Call new_call(CallKind kind, const char *name) {
    Call call = {.kind = kind, .site = current_site(), .count = 1, .element_bytes = 1};
    snprintf(call.name, sizeof call.name, "%s", name);
    return call;
}

// An error that a real GPU could give for this kind of call.
static cudaError_t plausible_failure(CallKind kind) {
    if (kind == CALL_ALLOCATE) return cudaErrorMemoryAllocation;
    return kind == CALL_LAUNCH ? cudaErrorLaunchOutOfResources : cudaErrorUnknown;
}

bool admit(Call *call) {
    enum { CALLS_A_PROBE = 64 };
    static size_t fallible_calls;
    if (seen->settings.is_probe && fallible_calls == CALLS_A_PROBE) stop_program(STOP_EXITED, 0);
    if (device_fault && (fault_was_reported || call->kind != CALL_LAUNCH)) {
        fault_was_reported = true;
        call->refusal = refuse(device_fault, RULE_EARLIER_FAULT, 0, 0);
    } else if (!harness_is_calling && call->kind != CALL_FREE &&
               ++fallible_calls == seen->settings.call_to_fail) {
        call->refusal = refuse(plausible_failure(call->kind), RULE_MADE_TO_FAIL, 0, 0);
    }
    return call->refusal.rule == RULE_NONE;
}

bool require_pointer(Call *call, const void *pointer) {
    if (!pointer) call->refusal = invalid(RULE_NULL_ARGUMENT, 0, 0);
    return pointer;
}

bool require_flags(Call *call, unsigned flags, unsigned known) {
    if (flags & ~known) call->refusal = invalid(RULE_BAD_FLAGS, flags, known);
    return !(flags & ~known);
}

// One bit for each thing that can be odd about a call that was not refused.
static unsigned oddities(const Call *call) {
    unsigned bits = is_copy(call->kind) && is_empty_box(call);
    for (const Side *side = call->sides; side < call->sides + SIDES; side++)
        bits = bits << 4 | side->buffer.freed << 3 | !!side->overrun_bytes << 2 |
               !!side->padding_bytes << 1 | !!side->unwritten_bytes;
    return bits;
}

static bool is_repeat(const Call *earlier, const Call *call) {
    return same_site(earlier->site, call->site) && earlier->refusal.rule == call->refusal.rule &&
           oddities(earlier) == oddities(call);
}

Call *record_call(const Call *call) {
    static Call unrecorded;
    cudaError_t status = (cudaError_t)call->refusal.status;
    if (status != cudaSuccess && status != cudaErrorNotReady) last_error = status;
    for (Call *earlier = seen->calls; earlier < seen->calls + seen->call_count; earlier++) {
        if (!is_repeat(earlier, call)) continue;
        earlier->count++;
        return earlier;
    }
    size_t reserved =
        call->refusal.rule || oddities(call)
            ? 0
            : RESERVED_FOR_ODD + (call->kind == CALL_LAUNCH ? 0 : RESERVED_FOR_LAUNCHES);
    bool has_room = seen->call_count + reserved < MAX_CALLS;
    seen->records_left_out += !has_room;
    Call *record = has_room && !harness_is_calling ? &seen->calls[seen->call_count++] : &unrecorded;
    *record = *call;
    record->order = next_order();
    return record;
}

size_t index_of_call(const Call *record) {
    size_t index = ((uintptr_t)record - (uintptr_t)seen->calls) / sizeof *record;
    if (index < MAX_CALLS) return index;
    size_t latest = 0;
    FOR_EACH_CALL(call, seen)
        if (call->kind == record->kind) latest = (size_t)(call - seen->calls);
    return latest;
}

cudaError_t conclude(const Call *call) {
    HOLD_MODEL;
    record_call(call);
    return (cudaError_t)call->refusal.status;
}

void raise_device_fault(cudaError_t error) {
    if (!device_fault) device_fault = error;
}

bool device_has_faulted(void) {
    return device_fault != cudaSuccess;
}

void clear_device_fault(void) {
    device_fault = last_error = cudaSuccess;
    fault_was_reported = false;
}

cudaError_t cudaPeekAtLastError(void) {
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}
