#include "course/progress.h"

#include "course/answer.h"
#include "course/record.h"
#include "report/style.h"

bool is_solved(const Exercise *exercise) {
    const char *passed = read_record(exercise).passed;
    return passed && equal(passed, fingerprint_answer(exercise));
}

const Exercise *next_unsolved(const Exercise *exercise) {
    Exercises exercises = list_exercises();
    size_t first = 0;
    for (size_t i = 0; exercise && i < exercises.count; i++)
        if (equal(exercises.items[i].name, exercise->name)) first = i + 1;
    for (size_t i = 0; i < exercises.count; i++) {
        const Exercise *candidate = &exercises.items[(first + i) % exercises.count];
        if (!is_solved(candidate)) return candidate;
    }
    return NULL;
}

const Exercise *choose_exercise(Strings operands) {
    if (!operands.count) {
        const Exercise *here = current_exercise();
        return here ? here : next_unsolved(NULL);
    }
    Exercise *named = pool_alloc(sizeof *named);
    *named = find_exercise(operands.items[0]);
    return named;
}

const Exercise *require_exercise(Strings operands) {
    const Exercise *exercise = choose_exercise(operands);
    if (!exercise) fatal("every exercise is solved, so say which one, as in EX=07");
    return exercise;
}

const char *describe_next(const Exercise *next) {
    return format("Next is %s: %s, then %s.", next->title, command_for(next, "read"),
                  command_for(next, "check"));
}

void print_progress_bar(FILE *stream) {
    enum { WIDTH = 40 };
    Exercises exercises = list_exercises();
    size_t solved = 0;
    FOR_EACH(const Exercise, exercise, &exercises) solved += is_solved(exercise);
    Text done = {0}, to_do = {0};
    for (size_t i = 0; i < WIDTH; i++) {
        if (i * exercises.count < solved * WIDTH) text_add(&done, "#");
        else text_add(&to_do, "-");
    }
    fprintf(stream, "[%s%s] %zu of %zu solved\n", styled(stream, STYLE_GREEN, text_string(&done)),
            text_string(&to_do), solved, exercises.count);
}

void print_progress_line(FILE *stream, const Exercise *exercise, bool is_current) {
    enum { TITLE_WIDTH = 30, LEAD_WIDTH = TITLE_WIDTH + 5 };
    Record record = read_record(exercise);
    const char *mark = "·", *state = record.mistake || record.hints ? "begun" : "to do";
    if (is_solved(exercise)) {
        mark = styled(stream, STYLE_GREEN, "✓");
        state = record.gpu ? format("passed on a GPU (%s)", printable(record.gpu))
                           : "passed on the model";
    } else if (record.passed) {
        mark = styled(stream, STYLE_YELLOW, "~");
        state = "reopened: edited since it passed";
    }
    fprintf(stream, "%s %s %-*s %s\n", is_current ? ">" : " ", mark, TITLE_WIDTH, exercise->title,
            cut_to(state, COLUMNS - LEAD_WIDTH));
}

void print_progress_list(FILE *stream, const Exercise *current) {
    Exercises exercises = list_exercises();
    FOR_EACH(const Exercise, exercise, &exercises)
        print_progress_line(stream, exercise, current && equal(exercise->name, current->name));
}
