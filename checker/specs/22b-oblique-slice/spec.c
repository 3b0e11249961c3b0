#include "specs/spec.h"

enum { REAL_CORNER_Z = 56 };

// A z of -1 wraps round to a huge one, so one test finds both borders.
static double voxel_or_zero(const Grid *scan, Point at) {
    return at.z < scan->shape.depth ? input_at(scan, at, 0) : 0;
}

// Every weight is a multiple of 1/4, which a texture unit's 8 bits hold exactly, and the inputs are
// small enough that no sum is rounded.
static void build(Case *c) {
    const Grid *scan = add_input(c, "scan", &FLOAT, c->shape);
    Grid *slice = add_output(c, "slice", &FLOAT, (Shape){c->shape.width, c->shape.height, 1});
    size_t corner_z = c->is_real ? REAL_CORNER_Z : c->shape.depth / 2;
    add_sizes(c);
    add_number(c, "corner_z", corner_z);
    FOR_EACH_POINT(at, slice->shape) {
        double z = (double)corner_z + (double)at.x / 4 - (double)at.y / 2;
        ptrdiff_t before = (ptrdiff_t)z - (z < 0);
        double weight = z - (double)before;
        expect_value(slice, at, 0,
                     (1 - weight) * voxel_or_zero(scan, (Point){at.x, at.y, before}) +
                         weight * voxel_or_zero(scan, (Point){at.x, at.y, before + 1}));
    }
}

// A pixel outside the scan is 0, whatever the array holds.
static bool is_in_scan(const Case *c, const Grid *slice, Point at) {
    (void)c;
    return read_value(slice, slice->expected, index_of(slice->shape, at), 0) != 0;
}

SPEC(.entry = "oblique_slice",
     .parameters = "const float *scan, float *slice, size_t width, size_t height, size_t depth, "
                   "size_t corner_z",
     .element = &FLOAT, .rank = 3, .sample = {4, 3, 5}, .value_bits = 12, .has_fractions = true,
     .longest_side = 16384, .every_call_may_fail = true, .real_data = SCAN, .build = build,
     .means = {{"go into an array", {ANY_COPY, BIT(MEMORY_ARRAY), ROUTE_ANY}, is_in_scan},
               {"be worked out by a kernel", {BIT(CALL_LAUNCH), 0, ROUTE_ANY}, is_in_scan}})
