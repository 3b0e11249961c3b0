#include "compile/model_build.h"

#include "base/files.h"
#include "compile/model_compiler.h"
#include "compile/rewrite.h"
#include "compile/toolchain.h"
#include "harness/case_file.h"
#include <stdio.h>
#include <string.h>

typedef struct {
    Program *program;
    size_t source;
} Includer;

static const char *rewritten_path(const Program *program, size_t source) {
    return format("%s/source-%zu.cpp", program->folder, source);
}

static void write_rewritten(Program *program, size_t index);

// A header beside the source may hold kernels too, so it is rewritten in the same way.
static const char *include_rewritten(const char *name, void *context) {
    const Includer *includer = context;
    Program *program = includer->program;
    Source parent = program->sources.items[includer->source];
    const char *path =
        absolute_path(*name == '/' ? name : format("%s/%s", folder_of(parent.path), name));
    if (!path) return NULL;
    // This reader is outside the sandbox, so it shows a submission nothing but its own files.
    if (run_in_sandbox && !equal(folder_of(path), folder_of(parent.path))) return NULL;
    size_t index = 0;
    while (index < program->sources.count && !equal(program->sources.items[index].path, path))
        index++;
    if (index == program->sources.count) {
        const char *shown =
            *name == '/' ? name : format("%s/%s", folder_of(parent.shown_path), name);
        APPEND(&program->sources, read_source(path, shown));
        write_rewritten(program, index);
    }
    return rewritten_path(program, index);
}

static void write_rewritten(Program *program, size_t index) {
    Source source = program->sources.items[index];
    const char *body = rewrite_cuda(source.text, include_rewritten, &(Includer){program, index});
    const char *text =
        format("%s%s%s", line_directive(&source), body, index ? "" : program->entry_code);
    write_file(rewritten_path(program, index), text, strlen(text));
}

static const char *object_path(const Program *program) {
    return format("%s/program.o", program->folder);
}

static const char *log_path(const Program *program) {
    return format("%s/compiler.log", program->folder);
}

Child start_model_build(Program *program) {
    write_rewritten(program, 0);
    Strings command = model_compiler(program->folder, program->sources.items[0].text);
    add_words(&command, "-c", rewritten_path(program, 0), "-o", object_path(program), NULL);
    return start_child(&(Command){.arguments = command,
                                  .log = log_path(program),
                                  .seconds = COMPILE_SECONDS,
                                  .in_c_locale = true,
                                  .is_untrusted = true});
}

// The runner supplies everything else when it loads the library, so no library is read here.
static void link_library(const Program *program) {
    static const char *const WRAPPED[] = {"malloc", "calloc",        "realloc",        "_Znwm",
                                          "_Znam",  "memcpy",        "memmove",        "memset",
                                          "atexit", "aligned_alloc", "posix_memalign", "memcmp",
                                          "fread",  "fwrite",        "__assert_fail"};
    Strings command = host_linker();
    add_words(&command, "-shared", "-Bsymbolic", "--eh-frame-hdr", "-z", "noexecstack", "-o",
              library_path(program), support_path("share/first.o"), object_path(program), NULL);
    for (size_t i = 0; i < COUNT_OF(WRAPPED); i++)
        APPEND(&command, format("--wrap=%s", WRAPPED[i]));
    Command link = {.arguments = command,
                    .log = format("%s/linker.log", program->folder),
                    .seconds = COMPILE_SECONDS,
                    .is_untrusted = true};
    if (!tool_succeeded(run_child(&link), "the linker"))
        fatal("the linker failed:\n%.2000s", read_file(link.log, NULL));
}

static void write_variables(const Program *program, const Symbols *symbols) {
    LIST_OF(Variable) variables = {0};
    FOR_EACH(const Symbol, symbol, symbols) {
        bool is_hosts = symbol->space == SPACE_HOST && !symbol->is_constant;
        bool is_devices = symbol->space == SPACE_DEVICE || symbol->space == SPACE_MANAGED ||
                          symbol->space == SPACE_SHARED;
        if (symbol->is_function || !symbol->address || !symbol->bytes || !(is_hosts || is_devices))
            continue;
        Variable *variable =
            APPEND(&variables, (Variable){.offset = symbol->address, .bytes = symbol->bytes});
        // A static in a kernel belongs to the device, though nothing marks it so.
        variable->memory = symbol->space == SPACE_SHARED ? MEMORY_SHARED
                           : symbol->space == SPACE_MANAGED || symbol->runs_on_device
                               ? MEMORY_MANAGED
                           : is_hosts ? MEMORY_GLOBAL
                                      : MEMORY_SYMBOL;
        snprintf(variable->name, NAME_BYTES, "%s", variable_name(symbol->name));
    }
    if (variables.count)
        write_file(format("%s/" VARIABLES_FILE, program->folder), variables.items,
                   variables.count * sizeof(Variable));
}

Build finish_model_build(Program *program, Child *compiler) {
    Build build = {.compiled = tool_succeeded(finish_child(compiler), "the compiler")};
    build.log = read_file(log_path(program), NULL);
    if (!build.log) fatal("cannot read the compiler's messages in %s", program->folder);
    if (!build.compiled) return build;
    link_library(program);
    build.symbols = read_symbols(object_path(program), library_path(program));
    build.crossings = find_crossings(&build.symbols);
    build.unwrapped_kernel = find_unwrapped_kernel(&build.symbols);
    write_variables(program, &build.symbols);
    return build;
}
