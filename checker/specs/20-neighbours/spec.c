#include "specs/spec.h"

// A coordinate of -1 wraps round to a huge one, so one test finds both borders.
static double voxel_or_zero(const Grid *in, size_t x, size_t y, size_t z) {
    bool is_inside = x < in->shape.width && y < in->shape.height && z < in->shape.depth;
    return is_inside ? input_at(in, (Point){x, y, z}, 0) : 0;
}

static void build(Case *c) {
    const Grid *in = add_input(c, "in", &FLOAT, c->shape);
    Grid *out = add_output(c, "out", &FLOAT, c->shape);
    add_sizes(c);
    FOR_EACH_POINT(at, c->shape) {
        double sum = -6 * input_at(in, at, 0);
        for (int side = -1; side <= 1; side += 2)
            sum += voxel_or_zero(in, at.x + side, at.y, at.z) +
                   voxel_or_zero(in, at.x, at.y + side, at.z) +
                   voxel_or_zero(in, at.x, at.y, at.z + side);
        expect_value(out, at, 0, sum);
    }
}

SPEC(.entry = "laplacian",
     .parameters = "const float *in, float *out, size_t width, size_t height, size_t depth",
     .element = &FLOAT, .rank = 3, .sample = {4, 3, 2}, .every_call_may_fail = true,
     .has_fractions = true, .longest_side = 65535, .build = build,
     .means = {UP_IN_3D, COMPUTED_IN_PITCHED, DOWN_IN_3D})
