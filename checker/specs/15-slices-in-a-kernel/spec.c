#include "specs/spec.h"

static void build(Case *c) {
    Grid *points = add_in_out(c, "points", &FLOAT4, c->shape);
    add_sizes(c);
    FOR_EACH_POINT(point, c->shape) {
        size_t position[] = {point.x, point.y, point.z};
        for (size_t axis = X; axis < AXES; axis++)
            expect_value(points, point, axis,
                         input_at(points, point, axis) + (double)position[axis]);
    }
}

SPEC(.entry = "displace", .parameters = "float4 *points, size_t width, size_t height, size_t depth",
     .element = &FLOAT4, .rank = 3, .sample = {2, 3, 4}, .has_fractions = true,
     .every_call_may_fail = true, .build = build,
     .means = {UP_IN_3D, COMPUTED_IN_PITCHED, DOWN_IN_3D})
