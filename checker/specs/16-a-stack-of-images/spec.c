#include "specs/spec.h"

static void build(Case *c) {
    Grid *images = add_input(c, "images", &BYTE, c->shape);
    images->placement = PLACE_HOST_SLICES;
    expect_copy(add_output(c, "out", &BYTE, c->shape), images);
    add_sizes(c);
}

SPEC(.entry = "stack_images",
     .parameters =
         "unsigned char **images, unsigned char *out, size_t width, size_t height, size_t depth",
     .element = &BYTE, .rank = 3, .sample = {3, 2, 4}, .keeps_rows = true,
     .every_call_may_fail = true, .most_slices = 2048, .build = build,
     .means = {UP_IN_3D, DOWN_IN_3D})
