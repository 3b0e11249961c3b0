#include "specs/spec.h"

enum { IMAGE, WINDOW };

// Seven rows get a single column. Other windows are about half the image, and off its centre.
static void build(Case *c) {
    Shape shape = c->shape;
    Shape size = {shape.height == 7 ? 1 : (shape.width + 1) / 2, (shape.height + 1) / 2, 1};
    Point corner = {(shape.width - size.width + 1) / 2,
                    shape.height - size.height - (shape.height > 4), 0};
    // A probe can judge only what reaches the end.
    if (c->settings.is_probe) {
        size.height = (shape.height + 7) / 8;
        corner = (Point){shape.width - size.width, shape.height - size.height, 0};
    }
    Grid *image = add_in_out(c, "image", &FLOAT, shape);
    image->pitch += FLOAT.bytes * (1 + shape.height % 2);
    add_number(c, "image_pitch", image->pitch);
    Grid *window = add_output(c, "window", &FLOAT, size);
    add_sizes(c);
    add_number(c, "left", corner.x);
    add_number(c, "top", corner.y);
    add_number(c, "window_width", size.width);
    add_number(c, "window_height", size.height);
    FOR_EACH_POINT(point, size) {
        Point in_image = {corner.x + point.x, corner.y + point.y, 0};
        expect_element(window, point, image, in_image);
        expect_value(image, in_image, 0, 0);
    }
}

static bool is_in_window(const Case *c, const Grid *output, Point point) {
    (void)point;
    return output == &c->grids[WINDOW];
}

static bool is_blanked(const Case *c, const Grid *output, Point point) {
    return output == &c->grids[IMAGE] &&
           !is_expected(output, output->initial, index_of(output->shape, point));
}

SPEC(.entry = "cut_out",
     .parameters = "float *image, size_t image_pitch, float *window, size_t width, size_t height, "
                   "size_t left, size_t top, size_t window_width, size_t window_height",
     .element = &FLOAT, .rank = 2, .sample = {5, 4, 1}, .every_call_may_fail = true,
     .has_fractions = true, .build = build,
     .means = {{"go into a pitched allocation through cudaMemcpy2D",
                {ROW_COPY, BIT(MEMORY_PITCHED), ROUTE_UP},
                is_in_window},
               {"be set to 0 on the device by cudaMemset2D",
                {BIT(CALL_SET_2D) | BIT(CALL_SET_3D), BIT(MEMORY_PITCHED), ROUTE_ANY},
                is_blanked},
               DOWN_IN_2D})
