// What NVIDIA's driver says of this machine's GPU.
#pragma once
#include <stdbool.h>

// Whether the driver is installed. Whether a card answers shows only when a program runs.
bool has_gpu_driver(void);

// The compute capability of the card that a program would use, as 90 for 9.0; 0 if there is none.
unsigned card_capability(void);
