// Programs include this out of habit; cuda_runtime.h already has what they use of it.
#ifndef PITCH_DRIVER_FUNCTIONS_H
#define PITCH_DRIVER_FUNCTIONS_H
#include "cuda_runtime.h"

#endif
