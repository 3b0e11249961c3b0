#include "specs/spec.h"

static void build(Case *c) {
    Grid *in = add_input(c, "in", &FLOAT, c->shape), *out = add_output(c, "out", &FLOAT, c->shape);
    put_on_device(c, in);
    put_on_device(c, out);
    out->pitch += c->settings.pitch_alignment;
    add_sizes(c);
    FOR_EACH_POINT(point, c->shape) expect_value(out, point, 0, 2 * input_at(in, point, 0) + 1);

    size_t bytes = grid_bytes(in) + grid_bytes(out);
    budget_kernels(c, bytes / SECTOR_BYTES, bytes / sizeof(float) / WARP_THREADS);
    c->budget[COST_LINK_BYTES] = 0;
    // A thread may loop along one whole axis, with a load and a store each time round, but not two.
    c->budget[COST_REQUESTS_A_WARP] = 3 * c->shape.depth;
}

SPEC(.entry = "rescale",
     .parameters =
         "cudaPitchedPtr in, cudaPitchedPtr out, size_t width, size_t height, size_t depth",
     .element = &FLOAT, .rank = 3, .sample = {3, 2, 4}, .has_fractions = true,
     .every_call_may_fail = true, .build = build, .means = {COMPUTED_IN_PITCHED},
     .trials = {{128, 4, 32}})
