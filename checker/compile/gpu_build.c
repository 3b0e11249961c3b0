#include "compile/gpu_build.h"

#include "base/files.h"
#include "base/hash.h"
#include "compile/toolchain.h"
#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *find_nvcc(void) {
    const char *nvcc = find_tool("NVCC", "nvcc");
    return nvcc || getenv("NVCC") ? nvcc : find_program("/usr/local/cuda/bin/nvcc");
}

bool has_gpu_driver(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY);
    if (driver) dlclose(driver);
    return driver;
}

const char *gpu_program_path(const Program *program) {
    return format("%s/on-gpu", program->folder);
}

// nvcc hands its arguments to a shell, so it is given links with plain names, never the user's
// paths.
static const char *link_in(const Program *program, const char *name, const char *target) {
    const char *path = format("%s/%s", program->folder, name);
    if (!file_exists(path) && symlink(target, path) != 0) fatal("cannot write %s", path);
    return name;
}

static Command nvcc_command(const Program *program, const char *log, Strings arguments) {
    // It runs in another folder, and finds its toolkit by the name that it was called by.
    const char *nvcc = find_nvcc();
    if (*nvcc != '/') nvcc = format("%s/%s", absolute_path("."), nvcc);
    Strings command = words(nvcc, NULL);
    FOR_EACH(const char *, word, &arguments) APPEND(&command, *word);
    return (Command){.arguments = command,
                     .folder = program->folder,
                     .log = format("%s/%s", program->folder, log),
                     .seconds = COMPILE_SECONDS,
                     .in_c_locale = true,
                     .is_untrusted = true};
}

static void run_own_step(const Command *command, Child *child) {
    if (!tool_succeeded(finish_child(child), "nvcc"))
        fatal("nvcc cannot build the checker's harness:\n%.2000s", read_file(command->log, NULL));
}

// An empty file that exists if this nvcc has compiled these sources.
static const char *receipt_path(const Program *program) {
    Text identity = {0};
    add_identity(&identity, find_nvcc());
    FOR_EACH(const Source, source, &program->sources)
        text_add(&identity, "%zu %s", strlen(source->text), source->text);
    text_add(&identity, "%s", program->entry_code);
    return support_path(format("cache/nvcc-%016" PRIx64, hash_text(text_string(&identity))));
}

// A grader takes nothing on trust.
bool nvcc_has_compiled(const Program *program) {
    return !run_in_sandbox && file_exists(receipt_path(program));
}

Build build_with_nvcc(const Program *program, NvccProduct product) {
    const Source *source = &program->sources.items[0];
    // The probe rides along, since a CUDA file of its own would double nvcc's work.
    const char *text =
        format("%s%s%s%s", line_directive(source), source->text, program->entry_code,
               product == NVCC_HARNESS ? "#include \"share/harness/probe.cu\"\n" : "");
    write_file(format("%s/program.cu", program->folder), text, strlen(text));
    const char *beside = link_in(program, "beside", folder_of(source->path));
    link_in(program, "share", support_path("share"));

    // The harness is built at the same time as the learner's file.
    Command harness = nvcc_command(
        program, "harness.log",
        words("-c", "-Ishare", "share/harness/harness.c", "share/harness/gpu_main.c", NULL));
    Child harness_build = product == NVCC_HARNESS ? start_child(&harness) : (Child){0};
    Strings arguments = words("-w", "-I", beside, "program.cu", "-o", NULL);
    if (product == NVCC_MAIN) add_words(&arguments, "on-gpu", NULL);
    else add_words(&arguments, "for-gpu.o", "-c", NULL);
    Command compile = nvcc_command(program, "nvcc.log", arguments);
    Build build = {.compiled = tool_succeeded(run_child(&compile), "nvcc")};
    build.log = read_file(compile.log, NULL);
    if (build.compiled && product == NVCC_OBJECT && !run_in_sandbox)
        write_and_close(fopen(receipt_path(program), "we"), "", 0, CACHED);
    if (product != NVCC_HARNESS) return build;

    run_own_step(&harness, &harness_build);
    if (!build.compiled) return build;
    Command link = nvcc_command(program, "link.log",
                                words("for-gpu.o", "harness.o", "gpu_main.o", "-Xlinker",
                                      "--wrap=main", "-o", "on-gpu", NULL));
    Child linker = start_child(&link);
    run_own_step(&link, &linker);
    return build;
}

const char *link_with_stopwatch(const Program *program, const char *measure) {
    Command link = nvcc_command(
        program, "stopwatch.log",
        words("-Ishare", measure, "for-gpu.o", "-Xlinker", "--wrap=main", "-o", "timed", NULL));
    return run_child(&link).status == 0 ? format("%s/timed", program->folder) : NULL;
}
