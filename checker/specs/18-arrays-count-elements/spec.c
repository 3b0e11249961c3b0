#include "specs/spec.h"

SPEC(.entry = "through_array",
     .parameters = "const float4 *in, float4 *out, size_t width, size_t height, size_t depth",
     .element = &FLOAT4, .rank = 3, .sample = {3, 2, 4}, .has_fractions = true,
     .longest_side = 16384, .every_call_may_fail = true, .build = build_round_trip,
     .means = {COPIED_UP,
               {"go from device memory into an array through cudaMemcpy3D",
                {BIT(CALL_COPY_3D), BIT(MEMORY_ARRAY), ROUTE_ON_DEVICE},
                NULL},
               COPIED_DOWN})
