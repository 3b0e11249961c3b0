// Two columns of 100-column code do not fit in 80, so the lines are interleaved.
#include "course/comparison.h"

#include "base/files.h"
#include "compile/program.h"
#include "process/child.h"
#include "report/style.h"
#include <string.h>
#include <sys/ioctl.h>

enum { DIFF_SECONDS = 20, DIFF_SAYS_DIFFERENT = 1, DEEPEST_INDENT = 24 };

static const char *plain_copy(const char *path, const char *copy) {
    Strings lines = split_lines(read_source(path, relative_path(path)).text);
    Text text = {0};
    FOR_EACH(const char *, line, &lines) text_add(&text, "%s\n", *line);
    write_file(copy, text_string(&text), text.length);
    return copy;
}

// Every line of both files, each after a '-', a '+' or a space.
static Strings merge_lines(const Exercise *exercise) {
    const char *folder = make_temporary_folder();
    Command diff = {.arguments =
                        words("diff", "--old-line-format=-%L", "--new-line-format=+%L",
                              "--unchanged-line-format= %L",
                              plain_copy(exercise->file, format("%s/yours", folder)),
                              plain_copy(exercise->solution, format("%s/ours", folder)), NULL),
                    .log = format("%s/diff.log", folder),
                    .seconds = DIFF_SECONDS};
    int status = run_child(&diff).status;
    const char *output = read_file(diff.log, NULL);
    if (!output || status > DIFF_SAYS_DIFFERENT) fatal("diff failed: %.200s", output ? output : "");
    return split_lines(output);
}

static size_t available_columns(FILE *stream) {
    struct winsize size = {0};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    return size.ws_col > COLUMNS ? size.ws_col : COLUMNS;
}

static void print_code(FILE *stream, const char *margin, const char *code) {
    size_t indent = strspn(code, " ");
    if (indent > DEEPEST_INDENT) indent = DEEPEST_INDENT;
    if (text_width(margin) + text_width(code) <= available_columns(stream))
        fprintf(stream, "%s%s\n", margin, code);
    else
        print_wrapped(stream, format("%s%*s", margin, (int)indent, ""),
                      text_width(margin) + indent + 4, code);
}

void print_comparison(FILE *stream, const Exercise *exercise) {
    Strings lines = merge_lines(exercise);
    fprintf(stream, "%s yours      %s\n", styled(stream, STYLE_RED, "-"),
            printable(relative_path(exercise->file)));
    fprintf(stream, "%s reference  %s\n\n", styled(stream, STYLE_GREEN, "+"),
            printable(relative_path(exercise->solution)));
    size_t yours = 0, reference = 0, differences = 0;
    FOR_EACH(const char *, line, &lines) {
        char mark = **line;
        const char *margin = format("%3s %3s %c ", mark == '+' ? "" : format("%zu", ++yours),
                                    mark == '-' ? "" : format("%zu", ++reference), mark);
        Style style = mark == '-' ? STYLE_RED : mark == '+' ? STYLE_GREEN : STYLE_DIM;
        print_code(stream, styled(stream, style, margin), printable(*line + 1));
        differences += mark != ' ';
    }
    if (!differences) fputs("\nThe two are the same.\n", stream);
}
