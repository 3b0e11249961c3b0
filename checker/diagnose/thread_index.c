// Kernels whose strides are right, but whose threads do not each get an element of their own.
#include "diagnose/nest.h"

// The name of a size of the launch that is `value`, other than the block's own size along `axis`.
static const char *other_size_of(const Call *launch, unsigned axis, size_t value) {
    for (unsigned other = X; other < AXES; other++)
        if (other != axis && launch->block[other] == value && value > 1)
            return format("blockDim.%s", AXIS_NAMES[other]);
    return launch->grid[axis] == value ? format("gridDim.%s", AXIS_NAMES[axis]) : NULL;
}

static bool is_stride_of(const Buffer *buffer, size_t stride) {
    const Layout *layout = &buffer->layout;
    return stride == layout->pitch || stride == layout->row_bytes ||
           stride == layout->pitch * layout->height;
}

Finding *diagnose_thread_index(Evidence *evidence, const Access *access, const Nest *nest) {
    const Call *launch = nest->launch;
    for (unsigned axis = X; launch && evidence->went_wrong && axis < AXES; axis++) {
        Step thread = access->thread_steps[axis], across = access->block_steps[axis];
        if (!thread.count || !launch->block[axis] || across.stride <= 0 || thread.stride < 0)
            continue;
        const char *name = AXIS_NAMES[axis];
        size_t block = launch->block[axis], stride = (size_t)across.stride;
        if (!thread.stride && stride % block == 0 && is_stride_of(&access->buffer, stride / block))
            return blame_access(
                evidence, access, CAUSE_WRONG_THREAD_INDEX,
                "this line's address moves with blockIdx.%s, but not with threadIdx.%s", name,
                name);
        if (!thread.stride || stride % (size_t)thread.stride) continue;
        size_t apart = stride / (size_t)thread.stride;
        const char *lookalike = apart == block ? NULL : other_size_of(launch, axis, apart);
        // A block may well stand for a whole row or slice, and a thread for something smaller.
        if (!lookalike || is_stride_of(&access->buffer, stride)) continue;
        Finding *finding =
            blame_access(evidence, access, CAUSE_WRONG_THREAD_INDEX,
                         "blocks start %s apart along %s, but a block has %zu that way",
                         counted(apart, "thread"), name, block);
        add_detail(finding, "%s is %zu. Look at how the thread's %s is worked out.", lookalike,
                   apart, name);
        return finding;
    }
    return NULL;
}

// Where the access would lie for the thread at the grid's origin, in unsigned arithmetic.
static size_t base_of(const Access *access) {
    size_t base = (size_t)access->first;
    for (unsigned axis = X; axis < AXES; axis++)
        base -= access->first_thread[axis] * (size_t)access->thread_steps[axis].stride;
    return base;
}

Finding *diagnose_in_place(Evidence *evidence, const Access *access, const Nest *nest) {
    if (!nest->launch || !access->is_store || !evidence->went_wrong ||
        !access->thread_steps[X].stride)
        return NULL;
    FOR_EACH_ACCESS(load, evidence->seen) {
        size_t stride = (size_t)access->thread_steps[X].stride,
               shift = base_of(load) - base_of(access);
        if (load->is_store || load->launch != access->launch ||
            load->buffer.id != access->buffer.id ||
            load->thread_steps[X].stride != access->thread_steps[X].stride ||
            (shift != stride && -shift != stride))
            continue;
        Finding *finding =
            blame_access(evidence, load, CAUSE_IN_PLACE_NEIGHBOURS,
                         "each thread reads a neighbour in %s, which another thread overwrites",
                         buffer_name(evidence, &load->buffer));
        add_related(finding, place(evidence, access->site), "overwritten here");
        add_detail(
            finding,
            "Threads run in no set order, so it may find the old value there or the new one.");
        finding->is_guess = true;
        return finding;
    }
    return NULL;
}
