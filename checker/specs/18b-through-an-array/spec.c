#include "specs/spec.h"

enum { REAL_X = 35 };

static size_t choose_x(Case *c) {
    if (c->is_real) return REAL_X;
    return c->variant ? 0 : random_between(c, c->shape.width / 2, c->shape.width - 1);
}

// The voxels are floats, since with bytes a width in the wrong unit would still be right.
static void build(Case *c) {
    const Grid *scan = add_input(c, "scan", &FLOAT, c->shape);
    // The same bytes are a thin volume to the copy, and an image to the eye.
    Shape thin = {1, c->shape.height, c->shape.depth}, image = {thin.height, thin.depth, 1};
    Grid *slice = add_output(c, "slice", &FLOAT, c->is_real ? image : thin);
    size_t x = choose_x(c);
    add_sizes(c);
    add_number(c, "x", x);
    FOR_EACH_POINT(at, thin)
        expect_element(slice, point_of(slice->shape, index_of(thin, at)), scan,
                       (Point){x, at.y, at.z});
}

SPEC(.entry = "slice_through_array",
     .parameters =
         "const float *scan, float *slice, size_t width, size_t height, size_t depth, size_t x",
     .element = &FLOAT, .rank = 3, .sample = {4, 3, 2}, .has_fractions = true, .variants = 1,
     .keeps_rows = true, .longest_side = 16384, .every_call_may_fail = true, .real_data = SCAN,
     .build = build,
     .means = {{"come out of an array to the host through cudaMemcpy3D",
                {BIT(CALL_COPY_3D), BIT(MEMORY_ARRAY), ROUTE_DOWN},
                NULL},
               {"go from the host into an array through cudaMemcpy3D",
                {BIT(CALL_COPY_3D), BIT(MEMORY_ARRAY), ROUTE_UP},
                NULL}})
