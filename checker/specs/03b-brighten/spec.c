#include "specs/spec.h"

enum { BRIGHTEST = 255, REAL_GAIN = 5 };

// The variants have the gains at the ends of the range, and one with which 64 becomes exactly 256.
static unsigned choose_gain(const Case *c) {
    static const unsigned VARIANT_GAINS[] = {1, 255, 4};
    if (c->variant) return VARIANT_GAINS[c->variant - 1];
    return c->is_real ? REAL_GAIN : 2 + (c->number % 4 == 1);
}

static void build(Case *c) {
    const Grid *in = add_input(c, "in", &BYTE, c->shape);
    Grid *out = add_output(c, "out", &BYTE, c->shape);
    unsigned gain = choose_gain(c);
    add_sizes(c);
    add_number(c, "gain", gain);
    FOR_EACH_POINT(point, c->shape) {
        double product = gain * input_at(in, point, 0);
        expect_value(out, point, 0, product > BRIGHTEST ? BRIGHTEST : product);
    }
}

// A byte that is spoiled on the way could still come out as one of these.
static bool shows_spoiling(const Case *c, const Grid *output, Point point) {
    (void)c;
    unsigned char expected = output->expected[point.x];
    return expected != BRIGHTEST && expected != BYTE_SPOILED;
}

// As in the starter's main.
static double dark_photograph(const Grid *input, Point point, size_t channel) {
    (void)input, (void)channel;
    Point pixel = point_of(real_shape(PHOTOGRAPH), point.x / RGB.bytes);
    return photograph_at(pixel, point.x % RGB.bytes) >> 2;
}

SPEC(.entry = "brighten",
     .parameters = "const unsigned char *in, unsigned char *out, size_t count, unsigned gain",
     .element = &BYTE, .rank = 1, .sample = {600, 1, 1}, .variants = 3, .every_call_may_fail = true,
     .build = build,
     .means = {{"be copied to the device", {ANY_COPY, 0, ROUTE_UP}, shows_spoiling},
               {"be worked out by a kernel", {BIT(CALL_LAUNCH), 0, ROUTE_ANY}, shows_spoiling},
               {"be copied back from the device", {ANY_COPY, 0, ROUTE_DOWN}, shows_spoiling}},
     .real_data = PHOTOGRAPH, .real_input = dark_photograph)
