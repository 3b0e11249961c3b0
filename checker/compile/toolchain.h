// The compilers and the linker that this machine has.
#pragma once
#include "process/child.h"

// The first words of a command that runs the C++ compiler, or the linker.
Strings host_compiler(void);
Strings host_linker(void);

bool host_compiler_is_clang(void);

// Adds a line that changes whenever the compiler does.
void add_compiler_identity(Text *identity);

// The program that `variable` names, or else `usual`; NULL if it is not installed.
const char *find_tool(const char *variable, const char *usual);

// As find_tool, but a missing tool ends the command with its name and its Debian package.
const char *require_tool(const char *variable, const char *usual, const char *package);

// Adds a line that changes whenever the file does.
void add_identity(Text *identity, const char *path);

// Whether a tool ended well. One that ran out of time ends the command.
bool tool_succeeded(Ending ending, const char *tool);

enum { COMPILE_SECONDS = 120 };
