#include "specs/spec.h"

static void build(Case *c) {
    // A float holds whole numbers up to 2^24, and every sum must be one.
    while (c->shape.depth << c->value_bits > 1 << 24) c->value_bits--;
    Grid *volume = add_input(c, "volume", &FLOAT, c->shape);
    volume->placement = PLACE_HOST_NESTED;
    Grid *sums = add_output(c, "sums", &FLOAT, (Shape){c->shape.width, c->shape.height, 1});
    add_sizes(c);
    FOR_EACH_POINT(point, sums->shape) {
        double sum = 0;
        for (size_t z = 0; z < c->shape.depth; z++)
            sum += input_at(volume, (Point){point.x, point.y, z}, 0);
        expect_value(sums, point, 0, sum);
    }
}

SPEC(.entry = "project",
     .parameters = "float ***volume, float *sums, size_t width, size_t height, size_t depth",
     .element = &FLOAT, .rank = 3, .sample = {2, 3, 4}, .value_bits = 17, .has_fractions = true,
     .every_call_may_fail = true, .longest_side = 2048, .most_elements = 1 << 20, .build = build,
     .means = {COPIED_UP, COMPUTED, COPIED_DOWN})
