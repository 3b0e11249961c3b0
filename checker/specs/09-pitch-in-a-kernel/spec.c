#include "specs/spec.h"

static void build(Case *c) {
    const Grid *in = add_input(c, "in", &FLOAT3, c->shape);
    Grid *out = add_output(c, "out", &FLOAT3, c->shape);
    add_sizes(c);
    FOR_EACH_POINT(point, c->shape)
        for (size_t channel = 0; channel < FLOAT3.channels; channel++)
            expect_value(out, point, channel, -input_at(in, point, channel));
}

SPEC(.entry = "reverse_arrows",
     .parameters = "const float3 *in, float3 *out, size_t width, size_t height", .element = &FLOAT3,
     .rank = 2, .sample = {2, 3, 1}, .has_fractions = true, .every_call_may_fail = true,
     .most_columns = 65535, .large_shape = {65535, 81923, 1}, .build = build,
     .means = {UP_IN_2D, COMPUTED_IN_PITCHED, DOWN_IN_2D})
