// Programs include this out of habit; cuda_runtime.h already has what they use of it.
#ifndef PITCH_CHANNEL_DESCRIPTOR_H
#define PITCH_CHANNEL_DESCRIPTOR_H
#include "cuda_runtime.h"

#endif
