#include "specs/spec.h"

enum { H100_MULTIPROCESSORS = 132, LONG_SIDE = 1000 };

static void budget_accesses(Case *c, size_t bytes) {
    budget_kernels(c, bytes / SECTOR_BYTES, bytes / sizeof(float) / WARP_THREADS);
    c->budget[COST_LINK_BYTES] = 0;
}

// Only a large volume on a large GPU tells a small fixed grid from one that fits either of them.
static void budget_threads(Case *c) {
    Shape shape = c->shape;
    if (shape.width < LONG_SIDE || shape.height < LONG_SIDE || shape.depth < LONG_SIDE) return;
    c->trial = &c->shape;
    c->settings.multiprocessors = H100_MULTIPROCESSORS;
    c->budget[COST_IDLE_MULTIPROCESSORS] = H100_MULTIPROCESSORS / 2;
}

static void build(Case *c) {
    Grid *in = add_input(c, "in", &FLOAT, c->shape), *out = add_output(c, "out", &FLOAT, c->shape);
    put_on_device(c, in);
    put_on_device(c, out);
    out->pitch += c->settings.pitch_alignment;
    add_sizes(c);
    FOR_EACH_POINT(point, c->shape) expect_value(out, point, 0, 2 * input_at(in, point, 0) + 1);

    if (c->settings.is_probe) budget_threads(c);
    else budget_accesses(c, grid_bytes(in) + grid_bytes(out));
}

SPEC(.entry = "rescale",
     .parameters =
         "cudaPitchedPtr in, cudaPitchedPtr out, size_t width, size_t height, size_t depth",
     .element = &FLOAT, .rank = 3, .sample = {3, 2, 4}, .has_fractions = true,
     .every_call_may_fail = true, .build = build, .means = {COMPUTED_IN_PITCHED},
     .trials = {{128, 4, 32}})
