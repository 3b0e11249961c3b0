// nvcc compiles a file twice, and only the device's pass defines __CUDA_ARCH__. The model has one
// program for both sides, so it is put together from the two preprocessed texts: a kernel or a
// __device__ function from the device's, a host function from the host's, and a function that is
// both gets both bodies.
#pragma once

const char *merge_sides(const char *for_host, const char *for_device);
