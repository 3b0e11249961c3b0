#include "specs/spec.h"

static void build(Case *c) {
    Grid *in = add_input(c, "in", &INT, c->shape);
    in->pitch += INT.bytes;
    add_number(c, "in_pitch", in->pitch);
    Grid *out = add_output(c, "out", &INT, c->shape);
    out->pitch += 2 * INT.bytes;
    add_number(c, "out_pitch", out->pitch);
    in->ends_with_last_row = out->ends_with_last_row = true;
    add_sizes(c);
    expect_copy(out, in);
}

SPEC(.entry = "round_trip",
     .parameters =
         "const int *in, size_t in_pitch, int *out, size_t out_pitch, size_t width, size_t height",
     .element = &INT, .rank = 2, .sample = {3, 2, 1}, .keeps_rows = true,
     .every_call_may_fail = true, .build = build, .means = {UP_IN_2D, DOWN_IN_2D})
