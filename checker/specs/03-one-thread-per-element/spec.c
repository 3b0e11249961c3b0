#include "specs/spec.h"

static void build(Case *c) {
    const Grid *in = add_input(c, "in", &FLOAT, c->shape);
    Grid *out = add_output(c, "out", &FLOAT, c->shape);
    add_sizes(c);
    FOR_EACH_POINT(point, c->shape) expect_value(out, point, 0, 2 * input_at(in, point, 0));
}

SPEC(.entry = "double_all", .parameters = "const float *in, float *out, size_t count",
     .element = &FLOAT, .rank = 1, .sample = {600, 1, 1}, .has_fractions = true,
     .every_call_may_fail = true, .build = build, .means = {COPIED_UP, COMPUTED, COPIED_DOWN})
