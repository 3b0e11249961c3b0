#include "specs/spec.h"

enum { REAL_WIDTH = 340, REAL_HEIGHT = 226, REAL_CHROMA_TOP = 240 };

static int clamp_to_byte(int value) {
    return value < 0 ? 0 : value > 255 ? 255 : value;
}

// The starter's `to_rgb`.
static void expect_colour(Grid *out, Point pixel, int luma, int u, int v) {
    int grey = 298 * (luma - 16) + 128;
    expect_value(out, pixel, 0, clamp_to_byte((grey + 409 * (v - 128)) / 256));
    expect_value(out, pixel, 1, clamp_to_byte((grey - 100 * (u - 128) - 208 * (v - 128)) / 256));
    expect_value(out, pixel, 2, clamp_to_byte((grey + 516 * (u - 128)) / 256));
}

static void build(Case *c) {
    // NV12 has even sides. Most cases leave unused rows between the planes, as a decoder does.
    if (c->is_real) c->shape = (Shape){REAL_WIDTH, REAL_HEIGHT, 1};
    c->shape.width += c->shape.width % 2;
    c->shape.height += c->shape.height % 2;
    Shape shape = c->shape;
    size_t chroma_top = c->is_real ? REAL_CHROMA_TOP : shape.height + 2 * (shape.height % 3);
    Grid *frame =
        add_input(c, "frame", &BYTE, (Shape){shape.width, chroma_top + shape.height / 2, 1});
    put_on_device(c, frame);
    add_number(c, "frame_pitch", frame->pitch);
    add_number(c, "chroma_top", chroma_top);
    Grid *out = add_output(c, "out", &RGB, shape);
    add_sizes(c);
    FOR_EACH_POINT(pixel, shape) {
        Point u = {pixel.x / 2 * 2, chroma_top + pixel.y / 2, 0}, v = {u.x + 1, u.y, 0};
        expect_colour(out, pixel, (int)input_at(frame, pixel, 0), (int)input_at(frame, u, 0),
                      (int)input_at(frame, v, 0));
    }
}

// As in the starter's main.
static double frame_of_photograph(const Grid *frame, Point point, size_t channel) {
    (void)frame, (void)channel;
    bool is_luma = point.y < REAL_CHROMA_TOP;
    if (is_luma && point.y >= REAL_HEIGHT) return 0;
    Point pixel = is_luma ? point : (Point){point.x / 2 * 2, 2 * (point.y - REAL_CHROMA_TOP), 0};
    int r = (int)photograph_at(pixel, 0), g = (int)photograph_at(pixel, 1),
        b = (int)photograph_at(pixel, 2);
    int value = is_luma       ? 16 + (66 * r + 129 * g + 25 * b) / 256
                : point.x % 2 ? 128 + (112 * r - 94 * g - 18 * b) / 256
                              : 128 + (112 * b - 38 * r - 74 * g) / 256;
    return value;
}

SPEC(.entry = "frame_to_rgb",
     .parameters = "const unsigned char *frame, size_t frame_pitch, size_t chroma_top, "
                   "uchar3 *out, size_t width, size_t height",
     .element = &RGB, .rank = 2, .sample = {6, 4, 1}, .every_call_may_fail = true, .build = build,
     .means = {COMPUTED_IN_PITCHED, DOWN_IN_2D}, .real_data = PHOTOGRAPH,
     .real_input = frame_of_photograph)
