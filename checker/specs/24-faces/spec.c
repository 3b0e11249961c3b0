#include "specs/spec.h"

enum { MOST_ROWS = 8 };

static void build(Case *c) {
    // A probe's long row would make a face of one voxel.
    if (c->settings.is_probe && c->shape.height * c->shape.depth == 1)
        c->shape = (Shape){1, c->shape.width, 1};
    Shape shape = c->shape;
    size_t x = c->settings.is_probe ? shape.width - 1
                                    : random_between(c, shape.width / 2, shape.width - 1),
           count = shape.height * shape.depth;
    Grid *volume = add_in_out(c, "volume", &FLOAT, shape);
    const Grid *face = add_input(c, "face", &FLOAT, (Shape){shape.height, shape.depth, 1});
    Grid *spare = add_output(c, "spare", &FLOAT, (Shape){count, 1, 1});
    put_on_device(c, volume);
    spare->placement = PLACE_DEVICE;
    spare->is_scratch = true;
    add_number(c, "x", x);
    add_number(c, "height", shape.height);
    add_number(c, "depth", shape.depth);
    FOR_EACH_POINT(at, face->shape) expect_element(volume, (Point){x, at.x, at.y}, face, at);

    c->budget[COST_LINK_BYTES] = 2 * grid_bytes(face);
    c->budget[COST_COPY_ROWS] = MOST_ROWS;
    budget_kernels(c, grid_bytes(face) / SECTOR_BYTES, 2 * count / WARP_THREADS);
    // Each store needs a sector to itself in any order, so the stores get no margin.
    c->budget[COST_SECTORS] += count;
}

SPEC(.entry = "set_x_face",
     .parameters = "cudaPitchedPtr volume, const float *face, float *spare, size_t x, size_t "
                   "height, size_t depth",
     .element = &FLOAT, .rank = 3, .sample = {3, 2, 4}, .has_fractions = true,
     .every_call_may_fail = true, .build = build, .trials = {{5, 64, 32}})
