#include "specs/spec.h"

enum { SCAN_GRID, PART_GRID };

// The box is about half the scan along each axis, and off its centre.
static void build(Case *c) {
    Shape shape = c->shape;
    Shape size = {(shape.width + 1) / 2, (shape.height + 1) / 2, (shape.depth + 1) / 2};
    Point corner = {shape.width / 3, shape.height * 2 / 5, shape.depth / 4};
    if (c->is_real) corner = (Point){16, 24, 18}, size = (Shape){36, 40, 26};
    // A probe can judge only what reaches the end.
    if (c->settings.is_probe) corner = (Point){shape.width / 2, shape.height / 2, shape.depth / 2};
    Grid *scan = add_in_out(c, "scan", &BYTE, shape);
    Grid *part = add_output(c, "part", &BYTE, size);
    add_sizes(c);
    add_number(c, "left", corner.x);
    add_number(c, "top", corner.y);
    add_number(c, "front", corner.z);
    add_number(c, "part_width", size.width);
    add_number(c, "part_height", size.height);
    add_number(c, "part_depth", size.depth);
    expect_box(part, (Point){0}, scan, corner, size);
    FOR_EACH_POINT(point, size)
        expect_value(scan, (Point){corner.x + point.x, corner.y + point.y, corner.z + point.z}, 0,
                     0);
}

static bool is_in_part(const Case *c, const Grid *output, Point point) {
    (void)point;
    return output == &c->grids[PART_GRID];
}

static bool is_cleared(const Case *c, const Grid *output, Point point) {
    return output == &c->grids[SCAN_GRID] &&
           !is_expected(output, output->initial, index_of(output->shape, point));
}

SPEC(.entry = "cut_out",
     .parameters = "unsigned char *scan, unsigned char *part, size_t width, size_t height, "
                   "size_t depth, size_t left, size_t top, size_t front, size_t part_width, "
                   "size_t part_height, size_t part_depth",
     .element = &BYTE, .rank = 3, .sample = {9, 5, 4}, .keeps_rows = true,
     .every_call_may_fail = true, .build = build,
     .means = {{"go into a pitched allocation for the whole scan, through cudaMemcpy3D",
                {BIT(CALL_COPY_3D), BIT(MEMORY_PITCHED), ROUTE_UP},
                is_in_part},
               {"be set to 0 on the device by cudaMemset3D",
                {BIT(CALL_SET_3D), BIT(MEMORY_PITCHED), ROUTE_ANY},
                is_cleared},
               DOWN_IN_3D},
     .real_data = SCAN)
