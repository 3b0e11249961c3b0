#include "specs/spec.h"

static void build(Case *c) {
    Shape inner = c->shape;
    size_t border = 1 + inner.depth / 3 % 2;
    Shape outer = {inner.width + 2 * border, inner.height + 2 * border, inner.depth + 2 * border};
    const Grid *in = add_input(c, "in", &FLOAT, inner);
    Grid *framed = add_output(c, "framed", &FLOAT, outer);
    expect_copy(add_output(c, "cropped", &FLOAT, inner), in);
    add_sizes(c);
    add_number(c, "border", border);
    FOR_EACH_POINT(point, outer) expect_value(framed, point, 0, 0);
    expect_box(framed, (Point){border, border, border}, in, (Point){0}, inner);
}

// No input is 0, so the zeros are the border.
static bool is_border(const Case *c, const Grid *output, Point point) {
    (void)c;
    return read_value(output, output->expected, index_of(output->shape, point), 0) == 0;
}

static bool is_inside(const Case *c, const Grid *output, Point point) {
    return !is_border(c, output, point);
}

SPEC(.entry = "frame",
     .parameters = "const float *in, float *framed, float *cropped, size_t width, size_t height, "
                   "size_t depth, size_t border",
     .element = &FLOAT, .rank = 3, .sample = {3, 4, 2}, .has_fractions = true,
     .every_call_may_fail = true, .build = build,
     .means = {{"go into a pitched allocation through cudaMemcpy3D",
                {BIT(CALL_COPY_3D), BIT(MEMORY_PITCHED), ROUTE_UP},
                is_inside},
               {"get its zeros from a memset on the device",
                {ANY_MEMSET, BIT(MEMORY_PITCHED), ROUTE_ANY},
                is_border},
               DOWN_IN_3D})
