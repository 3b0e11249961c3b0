// Runs the preprocessor over a program, and learns from it which headers the program is made of.
#pragma once
#include "compile/model_compiler.h"
#include "compile/program.h"

// The whole program as one text, with CUDA's qualifiers still in it. NULL if the preprocessor
// refuses it, and then `log` says why.
const char *preprocess(Program *program, const ModelCompiler *compiler, const char *log);
