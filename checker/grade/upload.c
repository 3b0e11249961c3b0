#include "grade/upload.h"

#include "base/files.h"
#include "compile/program.h"
#include "course/answer.h"
#include "process/child.h"
#include <archive.h>
#include <archive_entry.h>
#include <ctype.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>

// A whole built checkout, with its history, is well within these.
enum { MOST_ENTRIES = 200000, MOST_KEPT_MIB = 256, MOST_UNPACKED_MIB = 2048, DEEPEST_NESTING = 2 };
enum { LONGEST_PATH = 1024, BLOCK_BYTES = 1 << 16, MIB = 1 << 20 };

const char *in_lower_case(const char *text) {
    char *lower = format("%s", text);
    for (char *c = lower; *c; c++) *c = (char)tolower((unsigned char)*c);
    return lower;
}

const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

size_t archive_ending(const char *name) {
    static const char *const ENDINGS[] = {".tar.gz", ".tar.xz", ".tar.bz2", ".tar.zst", ".tar",
                                          ".tgz",    ".zip",    ".7z",      ".rar",     ".gz"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        if (ends_with(in_lower_case(name), ENDINGS[i])) return strlen(ENDINGS[i]);
    return 0;
}

// With slashes for Windows's backslashes, and no empty or "." parts.
static const char *tidy_path(const char *path) {
    Text tidy = {0};
    char *rest = format("%s", path);
    for (const char *part; (part = strsep(&rest, "/\\"));)
        if (*part && !equal(part, ".")) text_add(&tidy, "%s%s", tidy.length ? "/" : "", part);
    return text_string(&tidy);
}

// The parts of a checkout that are not the student's work, and what computers leave lying about.
static bool is_clutter(const char *path) {
    char *rest = format("%s", in_lower_case(path));
    for (const char *part; (part = strsep(&rest, "/"));)
        if ((*part == '.' && !equal(part, "..")) || is_one_of(part, "__macosx checker build book"))
            return true;
    return false;
}

static const char *reason_to_pass_over(const char *path, struct archive_entry *entry) {
    const char *enclosed = format("/%s", in_lower_case(path));
    if (strstr(enclosed, "/../")) return "leads out of the archive";
    // A student may call their own top folder so, but a checkout's has no exercises/ inside it.
    const char *solutions = strstr(enclosed, "/solutions/");
    if (solutions && (!strstr(solutions, "/exercises/") || strstr(solutions + 1, "/solutions/")))
        return "is in solutions/, where the course keeps its own answers";
    if (strstr(enclosed, "/lessons/examples/")) return "is one of the course's worked examples";
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry))
        return "is a link or a special file";
    return NULL;
}

static void note_damage(Upload *upload, const char *label, const char *reason) {
    if (!upload->damage) upload->damage = format("%s%s%s", label, *label ? ": " : "", reason);
}

static void note_error(Upload *upload, const char *label, struct archive *archive) {
    const char *error = archive_error_string(archive);
    note_damage(upload, label, error ? error : "it is damaged");
}

// At most a block more than `limit`: the size that an archive declares may be false.
static Text read_contents(Upload *upload, struct archive *archive, const char *path, size_t limit) {
    static char block[BLOCK_BYTES];
    Text contents = {0};
    la_ssize_t count = 0;
    while (contents.length <= limit &&
           (count = archive_read_data(archive, block, sizeof block)) > 0)
        text_add_bytes(&contents, block, (size_t)count);
    if (count < 0) note_error(upload, path, archive);
    upload->kept_bytes += contents.length;
    return contents;
}

static void read_source_file(Upload *upload, struct archive *archive, const char *path) {
    Text contents = read_contents(upload, archive, path, MAX_SOURCE_BYTES);
    const char *text = text_string(&contents);
    APPEND(&upload->files, (UploadedFile){path, text, flaw_in_source(text, contents.length)});
}

static struct archive *new_archive_reader(void) {
    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    return archive;
}

typedef struct {
    struct archive *archive;
    const char *label;
    size_t root_length; // For a folder, whose own path begins every entry's. 0 for an archive.
    int nesting;
} Reading;

static void read_entries(Upload *upload, const Reading *reading, int opening_status);

static void read_inner_archive(Upload *upload, const Reading *outer, const char *path) {
    Text contents = read_contents(upload, outer->archive, path, (size_t)MOST_KEPT_MIB * MIB);
    Reading inner = {new_archive_reader(), path, 0, outer->nesting + 1};
    read_entries(upload, &inner,
                 archive_read_open_memory(inner.archive, text_string(&contents), contents.length));
}

static void read_entry(Upload *upload, const Reading *reading, struct archive_entry *entry) {
    const char *name = archive_entry_pathname(entry);
    if (!name) note_damage(upload, reading->label, "a name in it is not the UTF-8 that it claims");
    if (!name || strlen(name) > reading->root_length + LONGEST_PATH) return;
    const char *within = tidy_path(name + reading->root_length);
    const char *path = tidy_path(format("%s/%s", reading->label, within));
    if (is_clutter(within)) return;
    if (archive_entry_filetype(entry) == AE_IFDIR) {
        if (reading->root_length) archive_read_disk_descend(reading->archive);
        return;
    }
    bool is_program = ends_with(in_lower_case(path), ".cu");
    const char *reason = reason_to_pass_over(within, entry);
    if (reason && is_program) add_words(&upload->passed_over, path, reason, NULL);
    if (reason) return;
    if (is_program || is_header_name(in_lower_case(path)))
        read_source_file(upload, reading->archive, path);
    else if (archive_ending(path) && reading->nesting < DEEPEST_NESTING)
        read_inner_archive(upload, reading, path);
}

static const char *limit_passed(const Upload *upload) {
    if (upload->entries > MOST_ENTRIES) return format("it has more than %d files", MOST_ENTRIES);
    if (upload->kept_bytes > (size_t)MOST_KEPT_MIB * MIB)
        return format("it has more than %d MiB of sources and archives", MOST_KEPT_MIB);
    if (upload->unpacked_bytes > (size_t)MOST_UNPACKED_MIB * MIB)
        return format("it unpacks to more than %d MiB", MOST_UNPACKED_MIB);
    return NULL;
}

static void read_entries(Upload *upload, const Reading *reading, int opening_status) {
    struct archive_entry *entry = NULL;
    int status = opening_status;
    while (status >= ARCHIVE_WARN && !upload->damage &&
           (status = archive_read_next_header(reading->archive, &entry)) != ARCHIVE_EOF &&
           status >= ARCHIVE_WARN) {
        upload->entries++;
        // To skip a file in a compressed archive is to unpack it.
        if (!reading->root_length) upload->unpacked_bytes += (size_t)archive_entry_size(entry);
        if (!limit_passed(upload)) read_entry(upload, reading, entry);
        if (limit_passed(upload)) upload->damage = limit_passed(upload);
    }
    if (status < ARCHIVE_WARN) note_error(upload, reading->label, reading->archive);
    archive_read_free(reading->archive);
}

void read_upload(Upload *upload, const char *path, const char *label) {
    setlocale(LC_CTYPE, "C.UTF-8"); // libarchive gives no name that the locale cannot hold.
    struct stat status;
    if (lstat(path, &status) != 0 || !(S_ISDIR(status.st_mode) || S_ISREG(status.st_mode))) {
        note_damage(upload, label, "it is a link or a special file");
    } else if (S_ISDIR(status.st_mode)) {
        Reading folder = {archive_read_disk_new(), label, strlen(path), 0};
        archive_read_disk_set_symlink_physical(folder.archive);
        read_entries(upload, &folder, archive_read_disk_open(folder.archive, path));
    } else {
        Reading file = {new_archive_reader(), label, 0, 1};
        read_entries(upload, &file, archive_read_open_filename(file.archive, path, BLOCK_BYTES));
    }
}
