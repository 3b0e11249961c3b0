#include "specs/spec.h"

enum { SPARSE_ROWS = 18, MORE_THAN_A_GRID = 66000, SECONDS_FOR_LONG_AXIS = 20 };

enum { TALLER_SLICES = 1, HUGE_SLICES };

// Three shapes are sparse: their few rows lie so far apart that they span 4.5 GiB, in small slices,
// in two of over 2 GiB, and in one. A GPU is not asked to find room for two such slices.
static void build(Case *c) {
    bool has_huge_slices = c->variant == HUGE_SLICES && !c->is_on_gpu;
    if (c->variant == HUGE_SLICES) c->shape = (Shape){3, SPARSE_ROWS - 1, 2};
    // With a row more than `height` in each slice, only `ysize` finds them.
    Shape whole = {c->shape.width, c->shape.height + (c->variant == TALLER_SLICES), c->shape.depth};
    Grid *volume = add_in_out(c, "volume", &BYTE, whole);
    volume->placement = PLACE_DEVICE;
    bool is_sparse = has_huge_slices || (!c->variant && c->shape.width == 5 &&
                                         c->shape.height * c->shape.depth == SPARSE_ROWS);
    bool is_long = c->shape.height == MORE_THAN_A_GRID || c->shape.depth == MORE_THAN_A_GRID;
    size_t alignment = is_sparse ? (size_t)256 << 20 : is_long ? 32 : c->settings.pitch_alignment;
    volume->pitch = (volume->pitch + alignment - 1) / alignment * alignment;
    // Large blocks may start hundreds of idle threads for each voxel of a long, thin volume.
    if (is_long) c->settings.seconds = SECONDS_FOR_LONG_AXIS;
    add_sizes(c);
    FOR_EACH_POINT(point, c->shape) expect_value(volume, point, 0, input_at(volume, point, 0) + 10);
}

SPEC(.entry = "brighten",
     .parameters = "cudaPitchedPtr volume, size_t width, size_t height, size_t depth",
     .element = &BYTE, .rank = 3, .sample = {5, 3, 6},
     .extra_shapes = {{5, 9, 2}, {5, 18, 1}, {1, MORE_THAN_A_GRID, 1}, {1, 1, MORE_THAN_A_GRID}},
     .variants = HUGE_SLICES, .every_call_may_fail = true, .build = build,
     .means = {COMPUTED_IN_PITCHED})
