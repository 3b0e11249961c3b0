#include "specs/spec.h"

static void build(Case *c) {
    Shape shape = c->shape;
    Point at = {shape.width * 2 / 3, shape.height * 3 / 5, shape.depth / 3};
    if (c->is_real) at = (Point){38, 45, 35};
    // A probe can judge only what reaches the end.
    if (c->settings.is_probe) at = (Point){shape.width - 1, shape.height - 1, shape.depth - 1};
    const Grid *scan = add_input(c, "scan", &BYTE, shape);
    Grid *xy = add_output(c, "xy", &BYTE, (Shape){shape.width, shape.height, 1});
    Grid *xz = add_output(c, "xz", &BYTE, (Shape){shape.width, shape.depth, 1});
    Grid *yz = add_output(c, "yz", &BYTE, (Shape){shape.height, shape.depth, 1});
    add_sizes(c);
    add_number(c, "x", at.x);
    add_number(c, "y", at.y);
    add_number(c, "z", at.z);
    FOR_EACH_POINT(pixel, xy->shape)
        expect_element(xy, pixel, scan, (Point){pixel.x, pixel.y, at.z});
    FOR_EACH_POINT(pixel, xz->shape)
        expect_element(xz, pixel, scan, (Point){pixel.x, at.y, pixel.y});
    FOR_EACH_POINT(pixel, yz->shape)
        expect_element(yz, pixel, scan, (Point){at.x, pixel.x, pixel.y});
}

SPEC(.entry = "three_cuts",
     .parameters = "const unsigned char *scan, unsigned char *xy, unsigned char *xz, "
                   "unsigned char *yz, size_t width, size_t height, size_t depth, size_t x, "
                   "size_t y, size_t z",
     .element = &BYTE, .rank = 3, .sample = {5, 4, 3}, .every_call_may_fail = true,
     .longest_side = 2048, .most_elements = 1 << 20, .build = build,
     .means = {COPIED_UP, COMPUTED, COPIED_DOWN}, .real_data = SCAN)
