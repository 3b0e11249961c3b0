#include "course/backup.h"

#include "base/files.h"
#include "course/record.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *make_backup(const Exercise *exercise, const char *bytes, size_t length) {
    const char *folder = format("%s/backups/%s", progress_folder(), exercise->name), *path = folder;
    FILE *file = NULL;
    if (make_folders(folder)) {
        unsigned number = 0;
        do { // With "x", even two resets at once get a file each.
            path = format("%s/%u.cu", folder, ++number);
            file = fopen(path, "wxe");
        } while (!file && errno == EEXIST);
    }
    if (!write_and_close(file, bytes, length, ON_DISK)) {
        const char *reason = strerror(errno);
        if (file) unlink(path);
        fatal("nothing was reset, because no backup can be made:\n%s: %s", relative_path(path),
              reason);
    }
    return path;
}
