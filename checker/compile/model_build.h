// Builds a program for the model: rewrite, compile with hooks, link as a small shared library.
#pragma once
#include "compile/spaces.h"
#include "process/child.h"

typedef struct {
    bool compiled;
    const char *log; // What the compiler said.
    Symbols symbols;
    Crossings crossings;
    const Symbol *unwrapped_kernel;
} Build;

// In two steps, so that the caller can get on with something while the compiler runs.
Child start_model_build(Program *program);
Build finish_model_build(Program *program, Child *compiler);
