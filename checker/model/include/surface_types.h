// Programs include this out of habit; cuda_runtime.h already has what they use of it.
#ifndef PITCH_SURFACE_TYPES_H
#define PITCH_SURFACE_TYPES_H
#include "cuda_runtime.h"

#endif
