// Signs that an answer may be right only because the usual shapes are small. They prove nothing, so
// they only choose further shapes to try.
#include "pipeline/stages.h"
#include "specs/run_files.h"
#include <string.h>

// How a launch differs from case to case.
typedef struct {
    bool block_varies, grid_varies[AXES];
} Variation;

static Variation compare_launches(const Call *launch, const Observations *const *runs,
                                  size_t count) {
    Variation variation = {0};
    for (size_t number = 0; number < count; number++)
        FOR_EACH_CALL(call, runs[number]) {
            if (call->kind != CALL_LAUNCH || !same_site(call->site, launch->site)) continue;
            variation.block_varies |= memcmp(call->block, launch->block, sizeof call->block) != 0;
            for (unsigned axis = X; axis < AXES; axis++)
                variation.grid_varies[axis] |= call->grid[axis] != launch->grid[axis];
        }
    return variation;
}

static size_t longest_side(const Plan *plan, unsigned axis) {
    size_t longest = 0;
    for (const Case *c = plan->cases.items; c < plan->cases.items + plan->shape_count; c++) {
        const size_t sides[AXES] = {c->shape.width, c->shape.height, c->shape.depth};
        if (sides[axis] > longest) longest = sides[axis];
    }
    return longest;
}

// A grid of fixed size needs a loop in its kernel, and only data that outgrows it can show one.
static void outgrow_grid(Scale *scale, const Plan *plan, const Call *launch, unsigned axis) {
    // Along y and z, no more than a grid of one block for each row or slice can count.
    static const size_t LIMITS[AXES] = {1 << 24, 65535, 65535};
    size_t side = launch->grid[axis] * launch->block[axis] + 3;
    size_t limit = plan->spec->longest_side ? plan->spec->longest_side : LIMITS[axis];
    if (launch->grid[axis] > 1 && side > longest_side(plan, axis) && side <= limit &&
        side > scale->sides[axis])
        scale->sides[axis] = side;
}

// A local or static array has a size that cannot grow far, if at all.
static bool copies_an_array(const Call *call) {
    for (const Side *side = call->sides; is_copy(call->kind) && side < call->sides + SIDES; side++)
        if (side->buffer.memory == MEMORY_STACK || side->buffer.memory == MEMORY_GLOBAL)
            return true;
    return false;
}

bool choose_scale(const char *folder, const Plan *plan, Scale *scale) {
    const Observations **runs = pool_alloc(plan->shape_count * sizeof(Observations *));
    for (size_t number = 0; number < plan->shape_count; number++)
        runs[number] = read_observations(folder, number);
    for (size_t number = 0; number < plan->shape_count; number++)
        FOR_EACH_CALL(call, runs[number]) {
            scale->is_large_all_over |= copies_an_array(call);
            if (call->kind != CALL_LAUNCH) continue;
            Variation variation = compare_launches(call, runs, plan->shape_count);
            // As when <<<grid, block>>> are exchanged.
            scale->is_large_all_over |= variation.block_varies;
            // A launch that the first case does not make may be for one size alone.
            for (unsigned axis = X; number == 0 && axis < plan->spec->rank; axis++)
                if (!variation.grid_varies[axis]) outgrow_grid(scale, plan, call, axis);
        }
    return scale->is_large_all_over || scale->sides[X] || scale->sides[Y] || scale->sides[Z];
}
