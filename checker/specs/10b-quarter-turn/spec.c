#include "specs/spec.h"

static void build(Case *c) {
    // As in the starter's main: the two pitches then differ.
    if (c->is_real) c->shape.height = 170;
    Shape shape = c->shape;
    const Grid *in = add_input(c, "in", &RGB, shape);
    Grid *out = add_output(c, "out", &RGB, (Shape){shape.height, shape.width, 1});
    add_sizes(c);
    c->settings.needs_2d_launch = true;
    FOR_EACH_POINT(point, shape)
        expect_element(out, (Point){shape.height - 1 - point.y, point.x, 0}, in, point);
}

// The sample's rows are just over 512 bytes, so its two pitches differ.
SPEC(.entry = "quarter_turn",
     .parameters = "const uchar3 *in, uchar3 *out, size_t width, size_t height", .element = &RGB,
     .rank = 2, .sample = {172, 3, 1}, .every_call_may_fail = true, .build = build,
     .means = {UP_IN_2D,
               {"be written into a pitched allocation by a kernel with threads along both x and y",
                {BIT(CALL_LAUNCH), BIT(MEMORY_PITCHED), ROUTE_ANY},
                NULL},
               DOWN_IN_2D},
     .real_data = PHOTOGRAPH)
