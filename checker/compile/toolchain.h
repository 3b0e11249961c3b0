// The host compiler, with the options that let the model watch a program.
#pragma once
#include "base/text.h"

// The C++ compiler's command, up to the names of its input and output. The first call after the
// compiler or the model's headers change precompiles those headers, with the slow ones that
// `source` begins with; `folder` is for when that cannot be kept.
Strings model_compiler(const char *folder, const char *source);

// The program that `variable` names, or else `usual`; NULL if it is not installed.
const char *find_tool(const char *variable, const char *usual);

// As find_tool, but a missing tool ends the command with its name and its Debian package.
const char *require_tool(const char *variable, const char *usual, const char *package);

// Adds a line that changes whenever the file does.
void add_identity(Text *identity, const char *path);
