#include "specs/spec.h"

#include <math.h>

enum { MOST_SERIAL_PERCENT = 60, MOST_SLABS = 12 };

static double step_to(const Grid *in, Point from, Point to) {
    bool is_inside = to.x < in->shape.width && to.y < in->shape.height;
    return is_inside ? fabs(input_at(in, to, 0) - input_at(in, from, 0)) : 0;
}

// The variant has more slabs than anyone would have buffers, so some buffer is used again.
static void build(Case *c) {
    if (c->variant) c->shape = (Shape){2, 1, 263};
    const Grid *in = add_input(c, "in", &BYTE, c->shape);
    Grid *out = add_output(c, "out", &BYTE, c->shape);
    add_sizes(c);
    add_number(c, "slab_depth",
               c->shape.depth < 5 || c->variant ? 1 : 2 + c->shape.depth / MOST_SLABS);
    FOR_EACH_POINT(at, c->shape) {
        double sum = step_to(in, at, (Point){at.x + 1, at.y, at.z}) +
                     step_to(in, at, (Point){at.x, at.y + 1, at.z});
        expect_value(out, at, 0, 2 * sum < UINT8_MAX ? 2 * sum : UINT8_MAX);
    }

    c->budget[COST_LINK_BYTES] = 3 * grid_bytes(in);
    c->budget[COST_PAGEABLE_BYTES] = 0;
    c->budget[COST_SERIAL_PERCENT] = MOST_SERIAL_PERCENT;
}

// A spoiled input is flat, and gives 0. Any byte may also equal a spoiled one by chance.
static bool shows_spoiling(const Case *c, const Grid *out, Point at) {
    (void)c;
    unsigned char expected = out->expected[index_of(out->shape, at)];
    return expected != 0 && expected != BYTE_SPOILED;
}

SPEC(.entry = "find_edges",
     .parameters = "const unsigned char *in, unsigned char *out, size_t width, size_t height, "
                   "size_t depth, size_t slab_depth",
     .element = &BYTE, .rank = 3, .sample = {3, 2, 4}, .variants = 1, .every_call_may_fail = true,
     .real_data = SCAN, .build = build, .trials = {{64, 8, 16}},
     .means = {{"be copied to the device", {ANY_COPY, 0, ROUTE_UP}, shows_spoiling},
               {"be worked out by a kernel", {BIT(CALL_LAUNCH), 0, ROUTE_ANY}, shows_spoiling},
               {"be copied back from the device", {ANY_COPY, 0, ROUTE_DOWN}, shows_spoiling}})
