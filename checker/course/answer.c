#include "course/answer.h"

#include "base/files.h"
#include "base/hash.h"
#include "compile/program.h"
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

void require_answer(const Exercise *exercise) {
    if (!file_exists(exercise->file))
        fatal("%s is missing.\n%s brings back the starter.", relative_path(exercise->file),
              command_for(exercise, "reset"));
}

bool is_header_name(const char *name) {
    const char *extension = strrchr(name, '.');
    return extension && is_one_of(extension, ".h .cuh .hpp");
}

Strings answer_files(const Exercise *exercise) {
    const char *folder = folder_of(exercise->file);
    Strings files = {0}, names = list_folder(folder);
    APPEND(&files, exercise->file);
    FOR_EACH(const char *, name, &names)
        if (is_header_name(*name)) APPEND(&files, format("%s/%s", folder, *name));
    return files;
}

// Empty for a file that the checker would refuse to read.
static const char *text_of(const char *path) {
    struct stat status;
    bool is_source =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= MAX_SOURCE_BYTES;
    const char *text = is_source ? read_file(path, NULL) : NULL;
    return text ? canonical_text(text) : "";
}

const char *fingerprint_answer(const Exercise *exercise) {
    uint64_t hash = EMPTY_HASH;
    Strings files = answer_files(exercise);
    FOR_EACH(const char *, file, &files) {
        const char *text = text_of(*file);
        hash = hash_more(hash, text, strlen(text));
    }
    return format("%016" PRIx64, hash);
}

const char *stamp_answer(const Exercise *exercise) {
    // The text is part of it because some file systems keep times only to the second.
    Text stamp = {0};
    text_add(&stamp, "%s", fingerprint_answer(exercise));
    Strings files = answer_files(exercise);
    FOR_EACH(const char *, file, &files) {
        struct stat status = {0};
        if (stat(*file, &status) == 0)
            text_add(&stamp, " %ju %jd.%ld", (uintmax_t)status.st_ino,
                     (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    }
    return text_string(&stamp);
}
