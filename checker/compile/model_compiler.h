// The host compiler, with the options that let the model watch a program.
#pragma once
#include "base/text.h"

typedef struct {
    bool fills_variables; // By an option of its own, where the model cannot (see model/unset.h).
    const char *header;   // CUDA's headers, precompiled.
    const char *macros;   // Their macros alone, which is all that the preprocessor needs.
} ModelCompiler;

// The first call after the compiler or the model's headers change precompiles those headers, with
// the slow ones that `source` begins with; `folder` is for when that cannot be kept.
ModelCompiler prepare_model_compiler(const char *folder, const char *source);

// The compiler and the options that every step shares.
Strings model_command(const ModelCompiler *compiler);
