#include "specs/spec.h"

static void build(Case *c) {
    const Grid *scan = add_input(c, "scan", &BYTE, c->shape);
    Grid *image = add_output(c, "image", &BYTE, (Shape){c->shape.width, c->shape.height, 1});
    add_sizes(c);
    FOR_EACH_POINT(pixel, image->shape) {
        double brightest = 0;
        for (size_t z = 0; z < c->shape.depth; z++) {
            double voxel = input_at(scan, (Point){pixel.x, pixel.y, z}, 0);
            if (voxel > brightest) brightest = voxel;
        }
        expect_value(image, pixel, 0, brightest);
    }
}

SPEC(.entry = "project",
     .parameters = "const unsigned char *scan, unsigned char *image, size_t width, size_t height, "
                   "size_t depth",
     .element = &BYTE, .rank = 3, .sample = {5, 3, 4}, .most_slices = 65535,
     .every_call_may_fail = true, .build = build,
     .means = {UP_IN_3D, COMPUTED_IN_PITCHED, DOWN_IN_2D}, .real_data = SCAN)
