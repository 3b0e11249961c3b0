// The class on one page: what needs a decision, what to teach again, each exercise, each student.
#include "base/files.h"
#include "gradebook/gradebook.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_CAUSES = 256, CAUSE_BYTES = 48, CAUSES_SHOWN = 6, CAUSES_AN_EXERCISE = 3 };

// Statuses, as the page groups them.
typedef enum { BAND_PASS, BAND_FAIL, BAND_ABSENT, BAND_UNSCORED, BANDS } Band;

static const struct {
    const char *style, *mark, *label;
} BAND_LOOKS[BANDS] = {{"pass", "✓", "Passed"},
                       {"fail", "✗", "Failed"},
                       {"absent", "–", "Not attempted"},
                       {"unscored", "?", "Not graded"}};

typedef struct {
    char name[CAUSE_BYTES];
    size_t students, last_student;
    size_t *by_task;
} CauseCount;

// It is allocated whole beforehand, because a visit's own memory does not last.
typedef struct {
    size_t (*bands)[BANDS]; // For each task.
    CauseCount causes[MOST_CAUSES];
    size_t cause_count, students, complete, unscored;
    double earned; // By the students whose grades are complete.
} Tally;

static Band band_of(const Grade *grade) {
    if (!has_score(grade)) return BAND_UNSCORED;
    if (grade->status == STATUS_PASS) return BAND_PASS;
    return grade->status >= STATUS_UNTOUCHED ? BAND_ABSENT : BAND_FAIL;
}

static void count_cause(Tally *tally, const char *name, size_t task) {
    size_t i = 0;
    while (i < tally->cause_count && !equal(tally->causes[i].name, name)) i++;
    if (i == MOST_CAUSES) return;
    CauseCount *cause = &tally->causes[i];
    if (i == tally->cause_count) tally->cause_count++;
    snprintf(cause->name, sizeof cause->name, "%s", name);
    cause->by_task[task]++;
    cause->students += cause->last_student != tally->students;
    cause->last_student = tally->students;
}

static void count_student(const Gradebook *book, const Student *student, void *context) {
    Tally *tally = context;
    tally->students++;
    tally->unscored += student->unscored;
    if (!student->unscored) tally->complete++, tally->earned += student->earned;
    for (size_t i = 0; i < book->tasks.count; i++) {
        const Grade *grade = &student->grades[i];
        tally->bands[i][band_of(grade)]++;
        if (band_of(grade) == BAND_FAIL && *grade->cause) count_cause(tally, grade->cause, i);
    }
}

static int commonest_first(const void *first, const void *second) {
    const CauseCount *a = first, *b = second;
    return a->students == b->students  ? strcmp(a->name, b->name)
           : a->students > b->students ? -1
                                       : 1;
}

static Tally *count_class(const Gradebook *book) {
    Tally *tally = pool_alloc(sizeof *tally);
    tally->bands = pool_alloc(book->tasks.count * sizeof *tally->bands);
    for (size_t i = 0; i < MOST_CAUSES; i++)
        tally->causes[i].by_task = pool_alloc(book->tasks.count * sizeof(size_t));
    visit_students(book, count_student, tally);
    qsort(tally->causes, tally->cause_count, sizeof *tally->causes, commonest_first);
    return tally;
}

// A cause's meaning has `code` in it.
static const char *as_prose(const char *text) {
    Text html = {0};
    char *rest = format("%s", as_markup(text));
    bool is_code = false;
    for (const char *part; (part = strsep(&rest, "`")); is_code = !is_code)
        text_add(&html, is_code ? "<code>%s</code>" : "%s", part);
    return text_string(&html);
}

static void print_head(FILE *stream, const Gradebook *book, const Tally *tally) {
    const char *style = read_file(support_path("share/class-page.css"), NULL);
    if (!style) fatal("%s is missing", support_path("share/class-page.css"));
    fprintf(stream,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" "
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
            "<title>%s: the class</title>\n<style>\n%s</style>\n<main>\n"
            "<p class=\"kicker\">Perfect Pitch · the class</p>\n<h1>%s</h1>\n<p class=\"lead\">%s, "
            "%s. ",
            as_markup(book->title), style, as_markup(book->title),
            counted(tally->students, "student"), counted(book->tasks.count, "exercise"));
    if (tally->complete)
        fprintf(stream, "The mean%s is <b>%.1f of %g</b> points.",
                tally->unscored ? " of the complete grades" : "",
                tally->earned / (double)tally->complete, points_possible(&book->tasks));
    if (tally->unscored)
        fprintf(stream, " <a href=\"#unscored\">%s not graded</a>.",
                counted(tally->unscored, "answer"));
    fputs("</p>\n", stream);
}

static void print_causes(FILE *stream, const Gradebook *book, const Tally *tally) {
    fputs("<h2>What to teach again</h2>\n", stream);
    if (!tally->cause_count) fputs("<p>No answer that was attempted has failed.</p>\n", stream);
    fputs("<ol class=\"causes\">\n", stream);
    for (size_t i = 0; i < tally->cause_count && i < CAUSES_SHOWN; i++) {
        const CauseCount *cause = &tally->causes[i];
        fprintf(stream, "<li><p class=\"count\"><b>%zu</b> student%s</p><div><p>%s</p>",
                cause->students, cause->students == 1 ? "" : "s",
                as_prose(meaning_of(cause->name)));
        fprintf(stream, "<p class=\"where\"><code>%s</code> in", as_markup(cause->name));
        const char *separator = "";
        for (size_t task = 0; task < book->tasks.count; task++) {
            if (!cause->by_task[task]) continue;
            fprintf(stream, "%s <a href=\"#task-%zu\">%s</a>", separator, task,
                    book->tasks.items[task].exercise.number);
            separator = ",";
        }
        fputs("</p></div></li>\n", stream);
    }
    fputs("</ol>\n", stream);
}

static void print_legend(FILE *stream) {
    fputs("<p class=\"legend\">", stream);
    for (int band = 0; band < BANDS; band++)
        fprintf(stream, "<span><i class=\"%s\">%s</i>%s</span>", BAND_LOOKS[band].style,
                BAND_LOOKS[band].mark, BAND_LOOKS[band].label);
    fputs("</p>\n", stream);
}

static void print_task_causes(FILE *stream, const Tally *tally, size_t task) {
    size_t shown = 0;
    for (size_t count = tally->bands[task][BAND_FAIL]; count; count--)
        for (const CauseCount *cause = tally->causes; cause < tally->causes + tally->cause_count;
             cause++)
            if (cause->by_task[task] == count && shown++ < CAUSES_AN_EXERCISE)
                fprintf(stream, "<span title=\"%s\"><b>%zu</b> %s</span> ",
                        as_markup(meaning_of(cause->name)), count, as_markup(cause->name));
}

// Among the answers that have a score.
static const char *pass_rate(const Tally *tally, size_t task) {
    size_t scored = tally->students - tally->bands[task][BAND_UNSCORED];
    if (!scored) return "–";
    return format("%.0f%%", 100.0 * (double)tally->bands[task][BAND_PASS] / (double)scored);
}

static void print_tasks(FILE *stream, const Gradebook *book, const Tally *tally) {
    fputs("<h2>By exercise</h2>\n", stream);
    print_legend(stream);
    fputs("<table class=\"tasks\">\n<thead><tr><th>Exercise<th class=\"number\">Passed"
          "<th>Students<th>Commonest causes</thead>\n",
          stream);
    for (size_t i = 0; i < book->tasks.count; i++) {
        fprintf(stream,
                "<tr id=\"task-%zu\"><th scope=\"row\">%s<td class=\"number\">%s"
                "<td><div class=\"bar\">",
                i, as_markup(book->tasks.items[i].exercise.title), pass_rate(tally, i));
        for (int band = 0; band < BANDS; band++) {
            size_t count = tally->bands[i][band];
            if (count)
                fprintf(stream, "<span class=\"%s\" style=\"flex:%zu\" title=\"%s\">%zu</span>",
                        BAND_LOOKS[band].style, count, BAND_LOOKS[band].label, count);
        }
        fputs("</div><td class=\"why\">", stream);
        print_task_causes(stream, tally, i);
        fputc('\n', stream);
    }
    fputs("</table>\n", stream);
}

static const char *link_to(const Student *student) {
    return format("<a href=\"feedback/%s.txt\" title=\"%s\"><bdi>%s</bdi></a>", student->id,
                  as_markup(student->name), as_markup(student->name));
}

// A run of exercises with one reason, as after an archive that does not open, takes one row.
static void print_unscored(const Gradebook *book, const Student *student, void *stream) {
    for (size_t first = 0, end = 0; first < book->tasks.count; first = end) {
        const Grade *grade = &student->grades[first];
        while (end < book->tasks.count && equal(student->grades[end].summary, grade->summary))
            end++;
        if (has_score(grade)) continue;
        const char *last = book->tasks.items[end - 1].exercise.number;
        fprintf(stream, "<tr><th scope=\"row\">%s<td>%s%s<td>%s\n", link_to(student),
                book->tasks.items[first].exercise.number,
                end - first > 1 ? format("–%s", last) : "", as_markup(grade->summary));
    }
}

static void print_student(const Gradebook *book, const Student *student, void *stream) {
    fprintf(stream, "<tr><th scope=\"row\">%s<td class=\"number\">%g%s", link_to(student),
            student->earned, student->unscored ? " so far" : "");
    for (const Grade *grade = student->grades; grade < student->grades + book->tasks.count; grade++)
        fprintf(stream, "<td class=\"%s\" title=\"%s\">%s", BAND_LOOKS[band_of(grade)].style,
                as_markup(*grade->cause ? grade->cause : STATUS_NAMES[grade->status]),
                BAND_LOOKS[band_of(grade)].mark);
    fputc('\n', stream);
}

static void print_students(FILE *stream, const Gradebook *book) {
    fputs("<h2>By student</h2>\n", stream);
    print_legend(stream);
    fputs("<div class=\"scroller\" tabindex=\"0\"><table class=\"students\">\n"
          "<thead><tr><th>Student<th class=\"number\">Points",
          stream);
    FOR_EACH(const Task, task, &book->tasks)
        fprintf(stream, "<th title=\"%s\">%s", as_markup(task->exercise.title),
                task->exercise.number);
    fputs("</thead>\n", stream);
    visit_students(book, print_student, stream);
    fputs("</table></div>\n", stream);
}

void print_class_page(FILE *stream, const Gradebook *book) {
    const Tally *tally = count_class(book);
    print_head(stream, book, tally);
    print_causes(stream, book, tally);
    print_tasks(stream, book, tally);
    if (tally->unscored) {
        fputs("<h2 id=\"unscored\">Not graded</h2>\n<p>These students have no total until you "
              "have looked.</p>\n<table class=\"open\">\n"
              "<thead><tr><th>Student<th>Exercise<th>Why</thead>\n",
              stream);
        visit_students(book, print_unscored, stream);
        fputs("</table>\n", stream);
    }
    print_students(stream, book);
    fprintf(stream,
            "<footer>Seed %u · <a href=\"gradebook.csv\">gradebook.csv</a> · "
            "<a href=\"junit.xml\">junit.xml</a></footer>\n</main>\n</html>\n",
            book->seed);
}
