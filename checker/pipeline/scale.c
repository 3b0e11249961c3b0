// Signs that an answer may be right only because the usual shapes are small. They prove nothing, so
// they only choose further shapes to try.
#include "pipeline/stages.h"
#include "specs/run_files.h"
#include <string.h>

static size_t volume_of(const size_t size[AXES]) {
    return size[X] * size[Y] * size[Z];
}

static const Call *same_launch(const Call *launch, const Observations *seen) {
    FOR_EACH_CALL(call, seen)
        if (call->kind == CALL_LAUNCH && same_site(call->site, launch->site)) return call;
    return NULL;
}

static bool has_launch(const Observations *seen) {
    FOR_EACH_CALL(call, seen)
        if (call->kind == CALL_LAUNCH) return true;
    return false;
}

typedef LIST_OF(const Observations *) Runs;

// Whether any of the runs makes this launch with another number of blocks, or of threads in each.
static bool varies(const Call *launch, Runs runs, bool in_its_block) {
    FOR_EACH(const Observations *const, seen, &runs) {
        const Call *other = same_launch(launch, *seen);
        if (other && (in_its_block ? memcmp(other->block, launch->block, sizeof launch->block) != 0
                                   : volume_of(other->grid) != volume_of(launch->grid)))
            return true;
    }
    return false;
}

static size_t longest_usual_side(const Plan *plan, unsigned growth) {
    size_t longest = 0;
    for (const Case *c = plan->cases.items; c < plan->cases.items + plan->shape_count; c++) {
        const size_t sides[GROWTHS] = {c->shape.width, c->shape.height, c->shape.depth, 0};
        if (sides[growth] > longest) longest = sides[growth];
    }
    return longest;
}

static size_t square_side(size_t elements) {
    size_t side = 0;
    while (side * side < elements) side++;
    return side;
}

// The side that this launch may be unable to cover, or 0.
static size_t side_beyond(const Call *launch, Runs others, unsigned growth) {
    enum { MORE_THAN_A_BLOCK = 1031 };
    // Rows and slices that share the grid's y or z soon outnumber it.
    if (launch->refusal.rule == RULE_GRID_AXIS && growth == GROWTH_ACROSS)
        return square_side((launch->refusal.limit + 1) * launch->block[launch->refusal.axis]);
    if (launch->refusal.rule || volume_of(launch->grid) == 1 || varies(launch, others, false))
        return 0;
    // A grid that has stopped growing needs a loop in its kernel, which only more data can show.
    size_t threads = 0;
    for (unsigned axis = X; axis < AXES; axis++)
        if (launch->grid[axis] * launch->block[axis] > threads)
            threads = launch->grid[axis] * launch->block[axis];
    return growth == GROWTH_ACROSS ? square_side(threads + MORE_THAN_A_BLOCK)
                                   : threads + MORE_THAN_A_BLOCK;
}

static size_t side_to_outgrow(const Observations *seen, Runs others, unsigned growth) {
    size_t longest = 0;
    FOR_EACH_CALL(call, seen) {
        size_t side = call->kind == CALL_LAUNCH ? side_beyond(call, others, growth) : 0;
        if (side > longest) longest = side;
    }
    return longest;
}

static bool has_refused_launch(const Observations *seen) {
    FOR_EACH_CALL(call, seen)
        if (call->kind == CALL_LAUNCH && call->refusal.rule) return true;
    return false;
}

static size_t choose_side(Runs runs, const Plan *plan, unsigned growth) {
    enum { GRID_ROWS = 65535 };
    const Observations **probes = runs.items + plan->first_probe + 2 * (size_t)growth;
    // Host code that goes through the data stops a probe, and then the usual shapes must do.
    bool is_probed = has_launch(probes[0]) && has_launch(probes[1]);
    size_t side =
        is_probed ? side_to_outgrow(probes[1], (Runs){probes, 1}, growth)
                  : side_to_outgrow(runs.items[0], (Runs){runs.items, plan->shape_count}, growth);
    size_t limit = longest_growth(plan->spec, growth);
    // One block for each row or slice is a fair answer, though it ends where a grid's y and z do.
    if (growth != X && limit > GRID_ROWS && (!is_probed || has_refused_launch(probes[1])))
        limit = GRID_ROWS;
    // The launch's longest axis may not be the one that takes the rows, so fewer may be enough.
    if (side > limit) side = growth == X && !plan->spec->longest_side ? 0 : limit;
    return side > longest_usual_side(plan, growth) ? side : 0;
}

// A local or static array has a size that cannot grow far, if at all.
static bool copies_an_array(const Call *call) {
    for (const Side *side = call->sides; is_copy(call->kind) && side < call->sides + SIDES; side++)
        if (side->buffer.memory == MEMORY_STACK || side->buffer.memory == MEMORY_GLOBAL)
            return true;
    return false;
}

bool choose_scale(const char *folder, const Plan *plan, Scale *scale) {
    Runs runs = {.count = plan->first_probe ? plan->first_probe + 2 * GROWTHS : plan->shape_count};
    runs.items = pool_alloc(runs.count * sizeof(Observations *));
    for (size_t number = 0; number < runs.count; number++)
        runs.items[number] = read_observations(folder, number);
    Runs usual = {runs.items, plan->shape_count};
    FOR_EACH(const Observations *, seen, &usual)
        FOR_EACH_CALL(call, *seen)
            // A block grows with the data when <<<grid, block>>> are exchanged, for one.
            scale->is_large_all_over |=
                copies_an_array(call) || (call->kind == CALL_LAUNCH && varies(call, usual, true));
    bool has_any = scale->is_large_all_over;
    for (unsigned growth = 0; plan->first_probe && growth < GROWTHS; growth++)
        has_any |= (scale->sides[growth] = choose_side(runs, plan, growth)) != 0;
    return has_any;
}
