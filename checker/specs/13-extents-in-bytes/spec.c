#include "specs/spec.h"

SPEC(.entry = "round_trip",
     .parameters = "const float3 *in, float3 *out, size_t width, size_t height, size_t depth",
     .element = &FLOAT3, .rank = 3, .sample = {5, 2, 3}, .has_fractions = true, .keeps_rows = true,
     .every_call_may_fail = true, .build = build_round_trip, .means = {UP_IN_3D, DOWN_IN_3D})
