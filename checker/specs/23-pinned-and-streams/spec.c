#include "specs/spec.h"

enum { MOST_SERIAL_PERCENT = 60, MOST_SLABS = 12 };

// The variant has more slabs than anyone would have buffers, so some buffer is used again.
static void build(Case *c) {
    if (c->variant) c->shape = (Shape){2, 1, 263};
    const Grid *in = add_input(c, "in", &FLOAT, c->shape);
    Grid *volume = add_output(c, "volume", &FLOAT, c->shape);
    put_on_device(c, volume);
    add_sizes(c);
    add_number(c, "slab_depth",
               c->shape.depth < 5 || c->variant ? 1 : 2 + c->shape.depth / MOST_SLABS);
    FOR_EACH_POINT(point, c->shape) expect_value(volume, point, 0, 3 * input_at(in, point, 0));

    size_t bytes = grid_bytes(in);
    c->budget[COST_LINK_BYTES] = bytes + bytes / 2;
    c->budget[COST_PAGEABLE_BYTES] = 0;
    c->budget[COST_SERIAL_PERCENT] = MOST_SERIAL_PERCENT;
    // With the budget on bytes, this keeps any decoy too small to supply the overlap.
    budget_kernels(c, 2 * bytes / SECTOR_BYTES, 2 * element_count(c->shape) / WARP_THREADS);
}

SPEC(.entry = "load_tripled",
     .parameters = "const float *in, cudaPitchedPtr volume, size_t width, size_t height, size_t "
                   "depth, size_t slab_depth",
     .element = &FLOAT, .rank = 3, .sample = {3, 2, 4}, .has_fractions = true,
     .every_call_may_fail = true, .build = build, .means = {COPIED_UP, COMPUTED}, .variants = 1,
     .trials = {{64, 8, 8}})
