#include "course/scaffold.h"

#include "base/files.h"
#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { LONGEST_NAME = 48 };

// Each template, and the path that it is copied to.
static const char *const FILES[][2] = {
    {"lesson.md", "lessons/@NAME@.md"},
    {"exercise.cu", "solutions/@NAME@/exercise.cu"},
    {"exercise.cu", "checker/specs/@NAME@/starter.cu"},
    {"exercise.cu", "exercises/@NAME@/exercise.cu"},
    {"Makefile", "exercises/@NAME@/Makefile"},
    {"spec.c", "checker/specs/@NAME@/spec.c"},
    {"hints.md", "checker/specs/@NAME@/hints.md"},
    {"answers.txt", "checker/specs/@NAME@/answers.txt"},
};

static const char *replace_all(const char *text, const char *marker, const char *value) {
    const char *found = strstr(text, marker);
    if (!found) return text;
    return format("%.*s%s%s", (int)(found - text), text, value,
                  replace_all(found + strlen(marker), marker, value));
}

static const char *fill_in(const char *text, const char *name) {
    const char *words = replace_all(strchr(name, '-') + 1, "-", " ");
    text = replace_all(text, "@TITLE@", format("%c%s", toupper((unsigned char)*words), words + 1));
    text = replace_all(text, "@NUMBER@", number_in(name) + (*name == '0'));
    return replace_all(text, "@NAME@", name);
}

static void require_free_name(const char *name) {
    size_t length = strspn(name, "0123456789abcdefghijklmnopqrstuvwxyz-");
    const char *number = number_in(name);
    if (!number || !isalnum((unsigned char)name[strlen(number) + 1]) || name[length] ||
        length > LONGEST_NAME)
        fatal("a lesson's name is two digits and lower-case words, as in NAME=26-my-topic or "
              "NAME=26b-my-task, and has at most %d characters",
              LONGEST_NAME);
    Exercises exercises = list_exercises();
    FOR_EACH(const Exercise, exercise, &exercises)
        if (equal(exercise->number, number)) fatal("%s has that number already", exercise->name);
}

Strings scaffold_lesson(const char *name) {
    require_free_name(name);
    const char *root = course_root();
    Strings paths = {0};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const char *path = *APPEND(&paths, format("%s/%s", root, fill_in(FILES[i][1], name)));
        if (file_exists(path)) fatal("%s exists already", relative_path(path));
    }
    for (size_t i = 0; i < paths.count; i++) {
        const char *template =
            read_file(format("%s/checker/course/template/%s.in", root, FILES[i][0]), NULL);
        if (!template || !make_folders(folder_of(paths.items[i])))
            fatal("cannot make %s: %s", paths.items[i], strerror(errno));
        const char *text = fill_in(template, name);
        write_file(paths.items[i], text, strlen(text));
    }
    return paths;
}
