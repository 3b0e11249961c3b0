#include "specs/spec.h"

static void build(Case *c) {
    const Grid *in = add_input(c, "in", &FLOAT, c->shape);
    Grid *out = add_output(c, "out", &FLOAT, c->shape);
    add_sizes(c);
    FOR_EACH_POINT(point, c->shape) expect_value(out, point, 0, input_at(in, point, 0) + 1);
}

SPEC(.entry = "increment", .parameters = "const float *in, float *out, size_t count",
     .element = &FLOAT, .rank = 1, .sample = {1500, 1, 1}, .every_call_may_fail = true,
     .has_fractions = true, .build = build, .means = {COPIED_UP, COMPUTED, COPIED_DOWN})
