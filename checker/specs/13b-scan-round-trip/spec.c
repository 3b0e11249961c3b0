#include "specs/spec.h"

static void build(Case *c) {
    const Grid *in = add_input(c, "in", &BYTE, c->shape);
    Grid *out = add_output(c, "out", &BYTE, c->shape);
    out->pitch += c->is_real ? 5 : 1 + c->shape.height % 3;
    add_number(c, "out_pitch", out->pitch);
    add_sizes(c);
    expect_copy(out, in);
}

SPEC(.entry = "round_trip",
     .parameters = "const unsigned char *in, unsigned char *out, size_t out_pitch, size_t width, "
                   "size_t height, size_t depth",
     .element = &BYTE, .rank = 3, .sample = {5, 2, 3}, .keeps_rows = true,
     .every_call_may_fail = true, .build = build, .means = {UP_IN_3D, DOWN_IN_3D},
     .real_data = SCAN)
