#include "compile/model_compiler.h"

#include "base/files.h"
#include "base/hash.h"
#include "compile/tokens.h"
#include "compile/toolchain.h"
#include "model/stack.h"
#include "process/child.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HEADER_SECONDS = 120 };

// Fills variables that have no initialiser with a pattern, so that using one fails every time.
// gcc has it from version 12.
#define FILL_VARIABLES "-ftrivial-auto-var-init=pattern"

static Strings base_command(void) {
    Strings command = host_compiler();
    add_words(&command, "-std=gnu++17", "-O0", "-g1", "-fPIC", "-pipe", "-fno-builtin",
              "-ffunction-sections", "-fdata-sections", "-ffp-contract=off",
              "-ftls-model=initial-exec", "-fno-stack-protector", "-Wno-narrowing",
              "-Wno-attributes", "-fsanitize=kernel-address,alignment,bounds,return",
              "-fno-sanitize-address-use-after-scope", "-D__CUDACC__", "-isystem",
              support_path("share/include"), NULL);
#ifdef __aarch64__
    // Otherwise an atomic calls into libgcc.a, which the program is not linked with.
    APPEND(&command, "-mno-outline-atomics");
#endif
    if (host_compiler_is_clang())
        add_words(&command, "-gdwarf-4", "-fno-caret-diagnostics", "-ferror-limit=3",
                  "-fno-sanitize-trap=all", "-mllvm",
                  format("-asan-mapping-offset=%d", SHADOW_OFFSET), "-mllvm",
                  "-asan-instrumentation-with-call-threshold=0", "-mllvm", "-asan-stack=1",
                  "-mllvm", "-asan-globals=0", "-mllvm", "-asan-opt-same-temp=0", NULL);
    else
        add_words(&command, "-fno-diagnostics-show-caret", "-fmax-errors=3",
                  "-ftrack-macro-expansion=0", format("-fasan-shadow-offset=%d", SHADOW_OFFSET),
                  "--param=asan-instrumentation-with-call-threshold=0", "--param=asan-stack=1",
                  "--param=asan-globals=0", "--param=asan-instrument-allocas=1", NULL);
    return command;
}

// A name that changes with anything that a precompiled header depends on.
static const char *cache_name(const Strings *command, const char *prelude) {
    Text identity = {0};
    text_add(&identity, "%s", prelude);
    FOR_EACH(const char *, word, command) text_add(&identity, "%s ", *word);
    add_compiler_identity(&identity);
    add_identity(&identity, "/usr/include/stdlib.h");
    const char *headers = support_path("share/include");
    Strings names = list_folder(headers);
    FOR_EACH(const char *, name, &names) add_identity(&identity, format("%s/%s", headers, *name));
    return format("%016llx", (unsigned long long)hash_text(text_string(&identity)));
}

// What is precompiled for a source. It gets only library headers that it includes itself, before
// any macro of its own could change them.
static const char *prelude_of(const char *source) {
    bool has_iostream = false, has_vector = false;
    for (const Token *token = tokenize(source); token->directive; token++) {
        if (!token_is(token, "#")) continue;
        if (!token_is(token + 1, "include") || !token_is(token + 2, "<")) break;
        has_iostream |= starts_with(token[2].start, "<iostream>");
        has_vector |= starts_with(token[2].start, "<vector>");
    }
    return format("#include <cuda_runtime.h>\n%s%s", has_iostream ? "#include <iostream>\n" : "",
                  has_vector ? "#include <vector>\n" : "");
}

// Both compilers look for NAME.gch when they are told to include NAME.
static bool precompile(const Strings *base, const char *prelude, const char *header,
                       const char *folder) {
    Strings command = {0};
    FOR_EACH(const char *, word, base) APPEND(&command, *word);
    const char *draft = format("%s.%d", header, getpid());
    // clang refuses a precompiled header whose source has been replaced since.
    write_file(draft, prelude, strlen(prelude));
    if (link(draft, header) != 0 && !file_exists(header)) rename(draft, header);
    add_words(&command, "-x", "c++-header", header, "-o", draft, NULL);
    unlink(draft);
    Command compile = {.arguments = command,
                       .log = format("%s/header.log", folder),
                       .seconds = HEADER_SECONDS,
                       .in_c_locale = true};
    return tool_succeeded(run_child(&compile), "the compiler") &&
           rename(draft, format("%s.gch", header)) == 0;
}

Strings model_compiler(const char *folder, const char *source) {
    const char *prelude = prelude_of(source);
    Strings plain = base_command(), filling = base_command();
    APPEND(&filling, FILL_VARIABLES);
    const char *cache = support_path(format("cache/%s", cache_name(&plain, prelude)));
    const char *plain_header = format("%s/plain.h", cache), *header = format("%s/filling.h", cache);
    Strings command = filling;
    if (file_exists(format("%s.gch", plain_header))) {
        command = plain, header = plain_header;
    } else if (!file_exists(format("%s.gch", header))) {
        if (!make_folders(cache) || access(cache, W_OK) != 0) {
            header = format("%s/filling.h", folder);
            plain_header = format("%s/plain.h", folder);
        }
        if (!precompile(&filling, prelude, header, folder)) {
            command = plain, header = plain_header;
            if (!precompile(&plain, prelude, header, folder))
                fatal("%s cannot compile the model's headers:\n%.2000s", plain.items[0],
                      read_file(format("%s/header.log", folder), NULL));
        }
    }
    add_words(&command, "-include", header, NULL);
    return command;
}
