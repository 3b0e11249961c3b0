// The host compiler, with the options that let the model watch a program.
#pragma once
#include "base/text.h"

// The C++ compiler's command, up to the names of its input and output. The first call after the
// compiler or the model's headers change precompiles those headers, with the slow ones that
// `source` begins with; `folder` is for when that cannot be kept.
Strings model_compiler(const char *folder, const char *source);
