#include "compile/toolchain.h"

#include "base/files.h"
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *tool_name(const char *variable, const char *usual) {
    const char *chosen = getenv(variable);
    return chosen && *chosen ? chosen : usual;
}

const char *find_tool(const char *variable, const char *usual) {
    return find_program(tool_name(variable, usual));
}

const char *require_tool(const char *variable, const char *usual, const char *package) {
    const char *path = find_tool(variable, usual);
    if (path) return path;
    fatal("cannot find `%s`. Install %s, or set %s to the program to use.",
          tool_name(variable, usual), package, variable);
}

void add_identity(Text *identity, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    text_add(identity, "%s %lld %lld.%ld\n", path, (long long)status.st_size,
             (long long)status.st_mtime, status.st_mtim.tv_nsec);
}

static const char *compiler_path(void) {
    return require_tool("CXX", "c++", "the package g++");
}

Strings host_compiler(void) {
    return words(compiler_path(), NULL);
}

bool host_compiler_is_clang(void) {
    return strstr(compiler_path(), "clang") || strstr(absolute_path(compiler_path()), "clang");
}

void add_compiler_identity(Text *identity) {
    add_identity(identity, compiler_path());
}

Strings host_linker(void) {
    return words(require_tool("LD", "ld", "the package binutils"), NULL);
}

bool tool_succeeded(Ending ending, const char *tool) {
    if (ending.timed_out) fatal("%s did not finish in %d seconds", tool, COMPILE_SECONDS);
    return ending.status == 0;
}
