// tex2D, surf2Dwrite and their kin. Each only passes its arguments on to the model.
#ifndef PITCH_TEXTURE_FUNCTIONS_H
#define PITCH_TEXTURE_FUNCTIONS_H
#include "texture_types.h"

// float for float4 and for float.
template <class T> __device__ auto pitch_scalar_of(T *vector, int) -> decltype(vector->x);
template <class T> __device__ T pitch_scalar_of(T *scalar, long);

// A GPU hands back four 32-bit channels, and the type that was asked for takes what it needs.
template <class T> PITCH_UNWATCHED PITCH_ON_DEVICE T pitch_texel(const PitchLookup &lookup) {
    typedef decltype(pitch_scalar_of((T *)nullptr, 0)) Scalar;
    constexpr bool is_real = (Scalar)0.5 != 0;
    static_assert(sizeof(Scalar) <= 4, "a texture's channels have at most 32 bits");
    static_assert(sizeof(T) != 3 * sizeof(Scalar), "a texture has 1, 2 or 4 channels, never 3");
    PitchChannel channels[4];
    pitch_read_texture(&lookup, is_real, channels);
    T texel;
    for (size_t i = 0; i < sizeof texel / sizeof(Scalar); i++)
        ((Scalar *)&texel)[i] = is_real ? (Scalar)channels[i].real : (Scalar)channels[i].whole;
    return texel;
}

#define PITCH_LOOKUP(axes, is_layered, x, y, z)                                                    \
    PitchLookup {                                                                                  \
        __builtin_return_address(0), object, axes, is_layered, {                                   \
            (double)(x), (double)(y), (double)(z)                                                  \
        }                                                                                          \
    }

#define PITCH_TEXTURE(name, lookup, ...)                                                           \
    template <class T>                                                                             \
    PITCH_UNWATCHED PITCH_ON_DEVICE T name(cudaTextureObject_t object, __VA_ARGS__) {              \
        return pitch_texel<T>(lookup);                                                             \
    }                                                                                              \
    template <class T>                                                                             \
    PITCH_ON_DEVICE void name(T *result, cudaTextureObject_t object, __VA_ARGS__) {                \
        *result = pitch_texel<T>(lookup);                                                          \
    }

PITCH_TEXTURE(tex1Dfetch, PITCH_LOOKUP(0, false, x, 0, 0), int x)
PITCH_TEXTURE(tex1D, PITCH_LOOKUP(1, false, x, 0, 0), float x)
PITCH_TEXTURE(tex2D, PITCH_LOOKUP(2, false, x, y, 0), float x, float y)
PITCH_TEXTURE(tex3D, PITCH_LOOKUP(3, false, x, y, z), float x, float y, float z)
PITCH_TEXTURE(tex1DLayered, PITCH_LOOKUP(1, true, x, 0, layer), float x, int layer)
PITCH_TEXTURE(tex2DLayered, PITCH_LOOKUP(2, true, x, y, layer), float x, float y, int layer)

template <class T>
PITCH_UNWATCHED PITCH_ON_DEVICE T pitch_surfel(const PitchLookup &lookup,
                                               cudaSurfaceBoundaryMode mode, bool is_store,
                                               T value) {
    static_assert(sizeof value <= 16 && !(sizeof value & (sizeof value - 1)),
                  "a surface moves 1, 2, 4, 8 or 16 bytes at a time");
    pitch_use_surface(&lookup, mode, is_store, &value, sizeof value);
    return value;
}

#define PITCH_BOUNDARY cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap

#define PITCH_SURFACE(name, lookup, ...)                                                           \
    template <class T>                                                                             \
    PITCH_ON_DEVICE T name##read(cudaSurfaceObject_t object, __VA_ARGS__, PITCH_BOUNDARY) {        \
        return pitch_surfel(lookup, mode, false, T());                                             \
    }                                                                                              \
    template <class T>                                                                             \
    PITCH_ON_DEVICE void name##read(T *result, cudaSurfaceObject_t object, __VA_ARGS__,            \
                                    PITCH_BOUNDARY) {                                              \
        *result = pitch_surfel(lookup, mode, false, T());                                          \
    }                                                                                              \
    template <class T>                                                                             \
    PITCH_ON_DEVICE void name##write(T value, cudaSurfaceObject_t object, __VA_ARGS__,             \
                                     PITCH_BOUNDARY) {                                             \
        pitch_surfel(lookup, mode, true, value);                                                   \
    }

PITCH_SURFACE(surf1D, PITCH_LOOKUP(1, false, x, 0, 0), int x)
PITCH_SURFACE(surf2D, PITCH_LOOKUP(2, false, x, y, 0), int x, int y)
PITCH_SURFACE(surf3D, PITCH_LOOKUP(3, false, x, y, z), int x, int y, int z)
PITCH_SURFACE(surf1DLayered, PITCH_LOOKUP(1, true, x, 0, layer), int x, int layer)
PITCH_SURFACE(surf2DLayered, PITCH_LOOKUP(2, true, x, y, layer), int x, int y, int layer)

#endif
