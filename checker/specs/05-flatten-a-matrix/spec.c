#include "specs/spec.h"

static void build(Case *c) {
    Grid *rows = add_input(c, "rows", &DOUBLE, c->shape);
    rows->placement = PLACE_HOST_ROWS;
    expect_copy(add_output(c, "out", &DOUBLE, c->shape), rows);
    add_sizes(c);
}

SPEC(.entry = "flatten", .parameters = "double **rows, double *out, size_t width, size_t height",
     .element = &DOUBLE, .rank = 2, .sample = {2, 3, 1}, .has_fractions = true,
     .every_call_may_fail = true, .most_rows = 16384, .large_shape = {327689, 16384, 1},
     .build = build, .means = {COPIED_UP, COPIED_DOWN})
