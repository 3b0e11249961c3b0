#include "specs/spec.h"

enum { VOXEL = 64, CHANNELS = 3 };

// In 64ths of a voxel.
typedef struct {
    int x, y, z;
} Position;

typedef struct {
    int channels[CHANNELS];
} Colour;

typedef struct {
    const Grid *scan;
    int size, spacing, level;
    bool is_spoiled; // Every voxel is taken to hold BYTE_SPOILED.
} View;

static bool is_between_voxels(int position, size_t side) {
    return position >= 0 && (size_t)(position / VOXEL) + 1 < side;
}

static int weight_of(int position, size_t is_further) {
    return is_further ? position % VOXEL : VOXEL - position % VOXEL;
}

static int value_at(const View *view, Position at) {
    Shape shape = view->scan->shape;
    if (!is_between_voxels(at.x, shape.width) || !is_between_voxels(at.y, shape.height) ||
        !is_between_voxels(at.z, shape.depth))
        return 0;
    if (view->is_spoiled) return BYTE_SPOILED;
    int sum = 0;
    FOR_EACH_POINT(corner, ((Shape){2, 2, 2})) {
        Point voxel = {at.x / VOXEL + corner.x, at.y / VOXEL + corner.y, at.z / VOXEL + corner.z};
        sum += weight_of(at.x, corner.x) * weight_of(at.y, corner.y) * weight_of(at.z, corner.z) *
               (int)input_at(view->scan, voxel, 0);
    }
    return sum / (VOXEL * VOXEL * VOXEL);
}

static int slope_at(const View *view, Position at, Position by) {
    return value_at(view, (Position){at.x + by.x, at.y + by.y, at.z + by.z}) -
           value_at(view, (Position){at.x - by.x, at.y - by.y, at.z - by.z});
}

static Colour shade_skin(const View *view, Position at) {
    int gx = slope_at(view, at, (Position){.x = VOXEL});
    int gy = slope_at(view, at, (Position){.y = VOXEL});
    int gz = slope_at(view, at, (Position){.z = VOXEL});
    int facing = gx + 2 * gy + 2 * gz, light = 40;
    if (facing > 0) light += 215 * facing * facing / (9 * (gx * gx + gy * gy + gz * gz));
    return (Colour){{light, light * 13 / 16, light * 11 / 16}};
}

static Colour follow_ray(const View *view, Point pixel) {
    Shape shape = view->scan->shape;
    Position centre = {VOXEL / 2 * (int)shape.width, VOXEL / 2 * (int)shape.height,
                       VOXEL / 2 * (int)shape.depth};
    int half = view->size / 2, u = (int)pixel.x - half, v = (int)pixel.y - half;
    bool has_cut_tissue = false;
    for (int t = -half; t < view->size - half; t++) {
        Position at = {centre.x + view->spacing * (26 * u - 8 * v + 16 * t),
                       centre.y + view->spacing * (-18 * u - 10 * v + 24 * t),
                       centre.z + view->spacing * (28 * v + 12 * t)};
        int value = value_at(view, at);
        if (at.x < centre.x && at.y < centre.y && at.z < centre.z)
            has_cut_tissue |= value >= view->level;
        else if (has_cut_tissue) return (Colour){{value, value, value}};
        else if (value >= view->level) return shade_skin(view, at);
    }
    return (Colour){0};
}

static const struct {
    Shape shape;
    View view;
} VARIANTS[] = {
    {{12, 14, 10}, {.size = 35, .spacing = 2, .level = 65}},  // The image is wider than a block.
    {{21, 23, 19}, {.size = 20, .spacing = 1, .level = 115}}, // Rays end inside the scan.
    {{5, 4, 3}, {.size = 5, .spacing = 9, .level = 0}},       // Skin where the gradient is 0.
};

// The image is small, and its spacing wide enough to take in all of a scan that is not very long. A
// probe sees only the middle, so that rays are not expected to reach the last voxel.
static View choose_view(const Case *c) {
    enum { SIZE = 12, WIDEST_VIEW = 40, LEVEL = 88 };
    if (c->variant) return VARIANTS[c->variant - 1].view;
    if (c->is_real) return (View){.size = 72, .spacing = 3, .level = 40};
    if (c->settings.is_probe) return (View){.size = 4, .spacing = 1, .level = LEVEL};
    size_t sides = c->shape.width + c->shape.height + c->shape.depth;
    size_t spacing = 1 + (sides < WIDEST_VIEW ? sides : WIDEST_VIEW) / (SIZE + 1);
    return (View){
        .size = SIZE + (int)(c->shape.height % 2), .spacing = (int)spacing, .level = LEVEL};
}

static void build(Case *c) {
    if (c->variant) c->shape = VARIANTS[c->variant - 1].shape;
    View view = choose_view(c);
    view.scan = add_input(c, "scan", &BYTE, c->shape);
    Grid *image = add_output(c, "image", &RGB, (Shape){view.size, view.size, 1});
    add_sizes(c);
    add_number(c, "size", view.size);
    add_number(c, "spacing", view.spacing);
    add_number(c, "level", view.level);
    FOR_EACH_POINT(pixel, image->shape) {
        Colour colour = follow_ray(&view, pixel);
        for (size_t channel = 0; channel < CHANNELS; channel++)
            expect_value(image, pixel, channel, colour.channels[channel]);
    }
}

// A black pixel owes nothing to the scan, and a spoiled scan may give the right colour by chance.
static bool depends_on_scan(const Case *c, const Grid *image, Point pixel) {
    View view = choose_view(c);
    view.scan = &c->grids[0];
    view.is_spoiled = true;
    double red = read_value(image, image->expected, index_of(image->shape, pixel), 0);
    return red != 0 && red != follow_ray(&view, pixel).channels[0];
}

SPEC(.entry = "render",
     .parameters = "const unsigned char *scan, unsigned char *image, size_t width, size_t height, "
                   "size_t depth, int size, int spacing, int level",
     .element = &BYTE, .rank = 3, .sample = {5, 4, 3}, .variants = COUNT_OF(VARIANTS),
     .longest_side = 16384, .every_call_may_fail = true, .real_data = SCAN, .build = build,
     .means = {{"go into a pitched allocation through cudaMemcpy3D",
                {BIT(CALL_COPY_3D), BIT(MEMORY_PITCHED), ROUTE_UP},
                depends_on_scan},
               {"be written into a pitched allocation by a kernel",
                {BIT(CALL_LAUNCH), BIT(MEMORY_PITCHED), ROUTE_ANY},
                depends_on_scan},
               {"come out of a pitched allocation through cudaMemcpy2D",
                {ROW_COPY, BIT(MEMORY_PITCHED), ROUTE_DOWN},
                depends_on_scan}})
