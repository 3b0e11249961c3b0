#include "course/course.h"

#include "base/files.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

enum { LONGEST_NAME = 64 };

static const char *root_above(const char *folder) {
    for (; folder; folder = equal(folder, "/") ? NULL : folder_of(folder))
        if (file_exists(format("%s/checker/specs", folder))) return folder;
    return NULL;
}

const char *course_root(void) {
    const char *root = root_above(absolute_path("."));
    if (!root) root = root_above(folder_of(support_path("pitchcheck")));
    if (!root) fatal("this command needs the course: run it in the course's folder");
    return root;
}

const char *number_in(const char *name) {
    if (strspn(name, DIGITS) != 2) return NULL;
    size_t length = name[2] == 'b' ? 3 : 2;
    return name[length] == '-' ? substring(name, length) : NULL;
}

size_t span_of_number(const char *text) {
    size_t digits = strspn(text, DIGITS);
    return digits + (digits && tolower((unsigned char)text[digits]) == 'b');
}

bool is_number(const char *word) {
    return *word && !word[span_of_number(word)];
}

Exercises list_exercises(void) {
    Exercises exercises = {0};
    const char *root = course_root();
    Strings names = list_folder(format("%s/checker/specs", root));
    FOR_EACH(const char *, name, &names) {
        const char *number = number_in(*name);
        if (!number) continue;
        APPEND(&exercises,
               (Exercise){.name = *name,
                          .number = number,
                          .title = format("%s %s", number, *name + strlen(number) + 1),
                          .is_to_write = ends_with(number, "b"),
                          .file = format("%s/exercises/%s/exercise.cu", root, *name),
                          .starter = format("%s/checker/specs/%s/starter.cu", root, *name),
                          .solution = format("%s/solutions/%s/exercise.cu", root, *name),
                          .lesson = format("%s/lessons/%s.md", root, *name),
                          .hints = format("%s/checker/specs/%s/hints.md", root, *name)});
    }
    return exercises;
}

static const char *without_zeros(const char *number) {
    return number + strspn(number, "0");
}

bool has_number(const Exercise *exercise, const char *word) {
    return is_number(word) && strcasecmp(without_zeros(word), without_zeros(exercise->number)) == 0;
}

static bool is_called(const Exercise *exercise, const char *word) {
    return has_number(exercise, word) || strcasecmp(word, exercise->name) == 0 ||
           strcasecmp(word, exercise->name + strlen(exercise->number) + 1) == 0 ||
           strcasecmp(word, format("%s.md", exercise->name)) == 0;
}

// The fewest edits that make `word` a part of `name`.
static size_t distance_to_part(const char *word, const char *name) {
    size_t row[LONGEST_NAME + 1] = {0}, length = strnlen(name, LONGEST_NAME), best = 0;
    for (size_t i = 0; word[i] && i < LONGEST_NAME; i++) {
        size_t diagonal = row[0]++;
        best = row[0];
        for (size_t j = 1; j <= length; j++) {
            size_t swap = diagonal + (tolower((unsigned char)word[i]) != name[j - 1]);
            size_t gap = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = swap < gap ? swap : gap;
            if (row[j] < best) best = row[j];
        }
    }
    return best;
}

static const Exercise *nearest(const Exercises *exercises, const char *word) {
    const Exercise *best = exercises->items;
    FOR_EACH(const Exercise, exercise, exercises)
        if (is_number(word)
                ? strtoul(exercise->number, NULL, 10) <= strtoul(word, NULL, 10)
                : distance_to_part(word, exercise->name) < distance_to_part(word, best->name))
            best = exercise;
    return best;
}

Exercise find_exercise(const char *wanted) {
    Exercises exercises = list_exercises();
    if (!exercises.count) fatal("there are no exercises in %s", course_root());
    // A path names an exercise in its last part or the one before.
    char *path = format("%s", equal(wanted, ".") ? absolute_path(".") : wanted);
    const char *parts[2] = {"", ""};
    for (const char *part; (part = strsep(&path, "/"));)
        if (*part) parts[1] = parts[0], parts[0] = part;
    FOR_EACH(const Exercise, exercise, &exercises)
        if (is_called(exercise, parts[0]) || equal(exercise->name, parts[1])) return *exercise;
    fatal("there is no exercise \"%s\".\nDid you mean %s?", wanted,
          nearest(&exercises, parts[ends_with(wanted, ".cu")])->name);
}

const Exercise *current_exercise(void) {
    Exercises exercises = list_exercises();
    const char *here = absolute_path(".");
    FOR_EACH(const Exercise, exercise, &exercises)
        if (here && equal(folder_of(exercise->file), here)) return exercise;
    return NULL;
}

const char *relative_path(const char *path) {
    enum { MOST_STEPS_UP = 2 };
    const char *base = absolute_path("."), *steps = "";
    for (int up = 0; base && up <= MOST_STEPS_UP && !equal(base, "/"); up++) {
        if (starts_with(path, format("%s/", base)))
            return format("%s%s", steps, path + strlen(base) + 1);
        base = folder_of(base);
        steps = format("../%s", steps);
    }
    return path;
}

const char *command_for(const Exercise *exercise, const char *command) {
    const Exercise *here = current_exercise();
    if (here && equal(here->name, exercise->name)) return format("`make %s`", command);
    return format("`make %s EX=%s`", command, exercise->number);
}
