// Finds each exercise's answer among the files that a student handed in.
#include "base/files.h"
#include "course/answer.h"
#include "grade/grading.h"
#include "grade/state.h"
#include "grade/upload.h"
#include <errno.h>
#include <string.h>

// How surely a path means an exercise. Only the surest that were edited are considered.
typedef enum {
    MATCH_NONE,
    MATCH_ALONE,  // exercise.cu, anywhere, when there is only one exercise to grade.
    MATCH_FOLDER, // 07-pitched-round-trip/mine.cu
    MATCH_EXACT,  // 07-pitched-round-trip/exercise.cu, or 07.cu
} Match;

typedef LIST_OF(UploadedFile) Candidates;

// Takes "07-pitched-round-trip", "Pitched_Round_Trip", "7", "Exercise 07" and "ex8b".
static bool is_name_of(const char *word, const Exercise *exercise) {
    static const char *const PREFIXES[] = {"exercise", "lesson", "ex"};
    char *name = format("%s", in_lower_case(word));
    for (char *c = name; (c = strpbrk(c, " _"));) *c = '-';
    const char *title = strchr(exercise->name, '-');
    if (equal(name, title + 1)) return true;
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (starts_with(name, PREFIXES[i])) name += strlen(PREFIXES[i]);
    name += *name == '-';
    const char *rest = name + span_of_number(name);
    return has_number(exercise, substring(name, (size_t)(rest - name))) &&
           (!*rest || equal(rest, title));
}

static bool names_any_exercise(const char *word) {
    Exercises exercises = list_exercises();
    FOR_EACH(const Exercise, exercise, &exercises)
        if (is_name_of(word, exercise)) return true;
    return false;
}

static Match match_path(const char *path, const Exercise *exercise, bool is_only_task) {
    const char *name = in_lower_case(last_part(path)), *folder = last_part(folder_of(path));
    if (!ends_with(name, ".cu")) return MATCH_NONE;
    const char *stem = substring(name, strlen(name) - strlen(".cu"));
    if (is_name_of(stem, exercise)) return MATCH_EXACT;
    if (is_name_of(folder, exercise))
        return equal(stem, "exercise")    ? MATCH_EXACT
               : names_any_exercise(stem) ? MATCH_NONE
                                          : MATCH_FOLDER;
    return is_only_task && equal(stem, "exercise") && !names_any_exercise(folder) ? MATCH_ALONE
                                                                                  : MATCH_NONE;
}

static bool is_same_text(const char *a, const char *b) {
    PoolMark mark = pool_mark();
    bool is_same = equal(canonical_text(a), canonical_text(b));
    pool_release(mark);
    return is_same;
}

// Stops at two, which is already one too many.
static Candidates find_candidates(const Grading *grading, const Upload *upload,
                                  const Exercise *exercise, bool *has_starter) {
    const char *starter = read_file(exercise->starter, NULL);
    Candidates candidates = {0};
    Match best = MATCH_ALONE;
    FOR_EACH(const UploadedFile, file, &upload->files) {
        PoolMark mark = pool_mark();
        Match match = match_path(file->path, exercise, grading->tasks.count == 1);
        pool_release(mark);
        if (match < best) continue;
        if (starter && !file->flaw && is_same_text(file->text, starter)) {
            *has_starter = true;
            continue;
        }
        if (match > best) best = match, candidates = (Candidates){0};
        if (!candidates.count ||
            (candidates.count == 1 && !is_same_text(file->text, candidates.items[0].text)))
            APPEND(&candidates, *file);
    }
    return candidates;
}

static const char *explain_absence(const Upload *upload, const Exercise *exercise) {
    const char *reason = "";
    for (size_t i = 0; i < upload->passed_over.count && !*reason; i += 2) {
        const char *path = upload->passed_over.items[i];
        if (match_path(path, exercise, false))
            reason = format(" %s was not read: it %s.", path, upload->passed_over.items[i + 1]);
    }
    return format("there is no %s/exercise.cu.%s", exercise->name, reason);
}

static void copy_answer(const Upload *upload, const UploadedFile *answer, const char *path,
                        Text *notes) {
    const char *folder = folder_of(path), *beside = folder_of(answer->path);
    if (!make_folders(folder)) fatal("cannot make %s: %s", folder, strerror(errno));
    write_file(path, answer->text, strlen(answer->text));
    FOR_EACH(const UploadedFile, file, &upload->files) {
        const char *name = last_part(file->path);
        if (!is_header_name(in_lower_case(name)) || !equal(folder_of(file->path), beside)) continue;
        if (file->flaw) text_add(notes, "%s was left out: it %s.\n", file->path, file->flaw);
        else write_file(format("%s/%s", folder, name), file->text, strlen(file->text));
    }
}

static void collect_answer(const Grading *grading, const Submission *submission,
                           const Upload *upload, const Task *task, Text *notes) {
    bool has_starter = false;
    Candidates found = find_candidates(grading, upload, &task->exercise, &has_starter);
    Grade grade;
    if (found.count > 1) {
        grade = plain_grade(task, STATUS_AMBIGUOUS, "",
                            format("there is more than one answer: %s and %s differ.",
                                   found.items[0].path, found.items[1].path));
    } else if (!found.count) {
        grade = has_starter ? plain_grade(task, STATUS_UNTOUCHED, "", "the starter is unchanged.")
                            : plain_grade(task, STATUS_MISSING, "",
                                          explain_absence(upload, &task->exercise));
    } else if (found.items[0].flaw) {
        grade = plain_grade(task, STATUS_BUILD_ERROR, "not-source",
                            format("%s %s.", found.items[0].path, found.items[0].flaw));
    } else {
        const char *path = found.items[0].path;
        if (!ends_with(path, format("%s/exercise.cu", task->exercise.name)))
            text_add(notes, "%s was taken as the answer to %s.\n", path, task->exercise.title);
        copy_answer(upload, found.items, answer_path(grading, submission, task), notes);
        return;
    }
    store_grade(grading, submission, task, &grade);
}

void record_unreadable(const Grading *grading, const Submission *submission, const char *reason) {
    clear_answers(grading, submission);
    FOR_EACH(const Task, task, &grading->tasks) {
        Grade grade = plain_grade(task, STATUS_UNREADABLE, "",
                                  format("the submission cannot be read: %s.", reason));
        store_grade(grading, submission, task, &grade);
    }
}

void collect_answers(const Grading *grading, const Submission *submission) {
    Upload upload = {0};
    FOR_EACH(const char *, path, &submission->paths)
        read_upload(&upload, *path, submission->paths.count > 1 ? last_part(*path) : "");
    // Half an archive might hold an old answer and lack the new one, so none of it counts.
    if (upload.damage) {
        record_unreadable(grading, submission, upload.damage);
        return;
    }
    clear_answers(grading, submission);
    Text notes = {0};
    FOR_EACH(const Task, task, &grading->tasks)
        collect_answer(grading, submission, &upload, task, &notes);
    store_notes(grading, submission, text_string(&notes));
}
