#include "specs/spec.h"

// Every weight is a multiple of 1/8, which a texture unit's 8 bits hold exactly, and the inputs are
// small enough that no sum is rounded.
static void build(Case *c) {
    // It is the output that must have billions of voxels.
    if (element_count(c->shape) > UINT32_MAX)
        c->shape = (Shape){c->shape.width / 2, c->shape.height / 2, c->shape.depth / 2};
    Shape small = c->shape,
          large = {2 * small.width - 1, 2 * small.height - 1, 2 * small.depth - 1};
    const Grid *in = add_input(c, "in", &FLOAT, small);
    Grid *out = add_output(c, "out", &FLOAT, large);
    add_sizes(c);
    FOR_EACH_POINT(at, large) {
        double sum = 0;
        FOR_EACH_POINT(corner, ((Shape){2, 2, 2}))
            sum += input_at(
                in, (Point){(at.x + corner.x) / 2, (at.y + corner.y) / 2, (at.z + corner.z) / 2},
                0);
        expect_value(out, at, 0, sum / 8);
    }
}

SPEC(.entry = "enlarge",
     .parameters = "const float *in, float *out, size_t width, size_t height, size_t depth",
     .element = &FLOAT, .rank = 3, .sample = {4, 3, 2}, .value_bits = 12, .has_fractions = true,
     .longest_side = 16384, .every_call_may_fail = true, .build = build,
     .means = {{"go into an array", {ANY_COPY, BIT(MEMORY_ARRAY), ROUTE_ANY}, NULL}, COMPUTED})
