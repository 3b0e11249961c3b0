#include "specs/spec.h"

static void build(Case *c) {
    const Grid *in = add_input(c, "in", &FLOAT, c->shape);
    Grid *out = add_output(c, "out", &FLOAT, (Shape){c->shape.height, c->shape.width, 1});
    add_sizes(c);
    FOR_EACH_POINT(point, c->shape) expect_element(out, (Point){point.y, point.x, 0}, in, point);
}

SPEC(.entry = "transpose", .parameters = "const float *in, float *out, size_t width, size_t height",
     .element = &FLOAT, .rank = 2, .sample = {130, 3, 1}, .has_fractions = true,
     .every_call_may_fail = true, .build = build,
     .means = {UP_IN_2D, COMPUTED_IN_PITCHED, DOWN_IN_2D})
