#include "specs/spec.h"

// A warp may take eight tiles of 32 by 32 alone, with a load and a store for each row.
enum { MOST_REQUESTS_A_WARP = 8 * 2 * WARP_THREADS };

enum { SEVERAL_TILES = 1, TALLER_SLICES };

// The voxels are bytes, so no shape of block can fill its sectors in both volumes without a tile.
static void build(Case *c) {
    // Several tiles each way, last first, so that one which spills into the next is not
    // overwritten.
    if (c->variant == SEVERAL_TILES) {
        c->shape = (Shape){37, 2, 70};
        c->settings.reverse_threads = true;
    }
    // With spare rows in each slice, only a volume's own `ysize` finds its slices.
    size_t spare_rows = c->variant == TALLER_SLICES;
    Shape whole = {c->shape.width, c->shape.height + spare_rows, c->shape.depth};
    Shape exchanged = {c->shape.depth, c->shape.height + 2 * spare_rows, c->shape.width};
    Grid *in = add_input(c, "in", &BYTE, whole), *out = add_output(c, "out", &BYTE, exchanged);
    put_on_device(c, in);
    put_on_device(c, out);
    out->pitch += c->settings.pitch_alignment;
    add_sizes(c);
    FOR_EACH_POINT(at, c->shape) expect_element(out, (Point){at.z, at.y, at.x}, in, at);

    size_t bytes = grid_bytes(in) + grid_bytes(out);
    budget_kernels(c, bytes / SECTOR_BYTES, bytes / WARP_THREADS);
    c->budget[COST_LINK_BYTES] = 0;
    c->budget[COST_REQUESTS_A_WARP] = MOST_REQUESTS_A_WARP;
}

SPEC(.entry = "exchange_axes",
     .parameters =
         "cudaPitchedPtr in, cudaPitchedPtr out, size_t width, size_t height, size_t depth",
     .element = &BYTE, .rank = 3, .sample = {4, 2, 3}, .variants = TALLER_SLICES,
     .every_call_may_fail = true, .real_data = SCAN, .build = build, .means = {COMPUTED_IN_PITCHED},
     .trials = {{96, 3, 64}})
