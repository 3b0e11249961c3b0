// Programs include this out of habit; cuda_runtime.h already has what they use of it.
#ifndef PITCH_DEVICE_LAUNCH_PARAMETERS_H
#define PITCH_DEVICE_LAUNCH_PARAMETERS_H
#include "cuda_runtime.h"

#endif
