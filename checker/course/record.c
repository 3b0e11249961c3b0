#include "course/record.h"

#include "base/files.h"
#include "base/json.h"
#include "report/style.h"
#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { FORMAT_VERSION = 1 };

typedef enum { RECORD_SOUND, RECORD_DAMAGED, RECORD_TOO_NEW } Condition;

const char *progress_folder(void) {
    return format("%s/.progress", course_root());
}

const char *failed_answer_path(const Exercise *exercise) {
    return format("%s/%s.failed.cu", progress_folder(), exercise->name);
}

static const char *record_path(const Exercise *exercise) {
    return format("%s/%s.json", progress_folder(), exercise->name);
}

static const char *text_field(const json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    return value ? format("%s", value) : NULL;
}

static Condition load(const char *path, Record *record) {
    *record = (Record){0};
    if (!file_exists(path)) return RECORD_SOUND;
    json_t *root = json_load_file(path, 0, NULL);
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    json_int_t hints = json_integer_value(json_object_get(root, "hints"));
    if (version == FORMAT_VERSION)
        *record = (Record){.passed = text_field(root, "passed"),
                           .gpu = text_field(root, "gpu"),
                           .hints = hints > 0 ? (size_t)hints : 0,

                           .mistake = text_field(root, "mistake")};
    json_decref(root);
    if (version == FORMAT_VERSION) return RECORD_SOUND;
    return version > FORMAT_VERSION ? RECORD_TOO_NEW : RECORD_DAMAGED;
}

Record read_record(const Exercise *exercise) {
    Record record;
    load(record_path(exercise), &record);
    return record;
}

static const char *to_json(const Record *record) {
    json_t *root = json_pack("{s:i, s:s?, s:s?, s:I, s:s?}", "version", FORMAT_VERSION, "passed",
                             record->passed, "gpu", record->gpu, "hints", (json_int_t)record->hints,
                             "mistake", record->mistake);
    return dump_json(root);
}

// Unlike replace_file, this survives a failure: the learner is still owed a verdict. The lock makes
// one name enough for the draft, so whatever a kill leaves behind, the next write reuses.
static bool store(const char *path, const char *text, Durability durability) {
    const char *draft = format("%s/.draft", folder_of(path));
    return write_and_close(fopen(draft, "we"), text, strlen(text), durability) &&
           rename(draft, path) == 0;
}

static void warn(const char *message) {
    print_wrapped(stderr, "pitchcheck: ", 2, message);
}

// Returns what went wrong, or NULL.
static const char *change_stored(const Exercise *exercise, void (*change)(Record *, void *),
                                 void *context) {
    const char *path = record_path(exercise);
    Record record;
    Condition condition = load(path, &record);
    if (condition == RECORD_TOO_NEW) return "a later release of the course wrote it";
    if (condition == RECORD_DAMAGED) {
        const char *aside = format("%s.damaged", path);
        if (rename(path, aside) != 0) return strerror(errno);
        warn(format("a damaged record was set aside as %s", relative_path(aside)));
    }
    const char *before = to_json(&record);
    change(&record, context);
    const char *after = to_json(&record);
    bool is_stored =
        (!record.failed_text || store(failed_answer_path(exercise), record.failed_text, CACHED)) &&
        (equal(before, after) || store(path, after, ON_DISK));
    return is_stored ? NULL : strerror(errno);
}

bool update_record(const Exercise *exercise, void (*change)(Record *record, void *context),
                   void *context) {
    const char *path = record_path(exercise), *folder = folder_of(path);
    int lock = make_folders(folder)
                   ? open(format("%s/.lock", folder), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)
                   : -1;
    const char *problem = lock >= 0 && flock(lock, LOCK_EX) == 0
                              ? change_stored(exercise, change, context)
                              : strerror(errno);
    if (lock >= 0) close(lock);
    if (problem) warn(format("progress was not saved in %s: %s", relative_path(path), problem));
    return !problem;
}
