#include "specs/spec.h"

// The sample and the photograph are padded as in the starter's main. Other cases go through every
// padding up to two pixels, so that neither pitch is always a whole number of them.
static void build(Case *c) {
    Grid *in = add_input(c, "in", &RGB, c->shape);
    in->pitch += (c->number + 3) % 7;
    add_number(c, "in_pitch", in->pitch);
    Grid *out = add_output(c, "out", &RGB, c->shape);
    out->pitch += (c->number + 5) % 7;
    add_number(c, "out_pitch", out->pitch);
    in->ends_with_last_row = out->ends_with_last_row = true;
    add_sizes(c);
    expect_copy(out, in);
}

SPEC(.entry = "round_trip",
     .parameters = "const uchar3 *in, size_t in_pitch, uchar3 *out, size_t out_pitch, "
                   "size_t width, size_t height",
     .element = &RGB, .rank = 2, .sample = {4, 2, 1}, .keeps_rows = true,
     .every_call_may_fail = true, .build = build, .means = {UP_IN_2D, DOWN_IN_2D},
     .real_data = PHOTOGRAPH)
