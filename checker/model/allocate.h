// What every kind of allocation shares.
#pragma once
#include "model/record.h"

// `objection` is what the caller found wrong with its own arguments, if anything.
cudaError_t allocate(const char *name, void **result, Buffer buffer, Refusal objection);

Buffer buffer_of_rows(Memory memory, Layout layout);

// For a probe: host memory that takes up no room until it is used. NULL for an absurd size.
void *map_hollow_heap(size_t bytes);

size_t device_bytes(void);
size_t free_device_bytes(void);

// For cudaDeviceReset.
void free_everything(void);

// The size of an array's or a texture's element; 0 for a format that a GPU does not have.
size_t element_bytes_of(const struct cudaChannelFormatDesc *format);
