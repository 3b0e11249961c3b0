// Builds a program for the model: preprocess, rewrite, compile with hooks, and link as a small
// shared library.
#pragma once
#include "compile/model_compiler.h"
#include "compile/spaces.h"
#include "process/child.h"

typedef struct {
    bool compiled;
    const char *log; // What the compiler said.
    Symbols symbols;
    Crossings crossings;
    const Symbol *unwrapped_kernel;
} Build;

typedef struct {
    ModelCompiler compiler;
    bool is_preprocessed;
    const char *warnings; // The preprocessor's.
    Child child;
} ModelBuild;

// In two steps, so that the caller can get on with something while the compiler runs.
ModelBuild start_model_build(Program *program);
Build finish_model_build(Program *program, ModelBuild *started);
