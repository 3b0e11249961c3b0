#include "course/headway.h"

#include "base/files.h"
#include "compile/tokens.h"
#include "course/attempt.h"
#include "course/transplant.h"
#include "report/style.h"
#include <ctype.h>
#include <string.h>
#include <unistd.h>

// A line is known by its code, because its number changes with every edit above it.
static const char *code_at(Place place) {
    Text code = {0};
    for (const char *at = place.text; at && *at && !starts_with(at, "//"); at++)
        if (!isspace((unsigned char)*at)) text_add_bytes(&code, at, 1);
    return printable(text_string(&code));
}

const char *name_first_mistake(const Report *report) {
    const Finding *first = report->findings.items;
    return first ? format("%s %s", CAUSES[first->cause].name, code_at(first->place)) : NULL;
}

// Whether the report has `cause` at this code, as a finding's own line or as one related to it.
static bool shows(const Report *report, Cause cause, Place place) {
    FOR_EACH(const Finding, finding, &report->findings) {
        if (finding->cause != cause) continue;
        if (equal(code_at(finding->place), code_at(place))) return true;
        FOR_EACH(const Related, related, &finding->related)
            if (equal(code_at(related->place), code_at(place))) return true;
    }
    return false;
}

static bool has_line(const char *text, Place place) {
    Strings lines = split_lines(text);
    FOR_EACH(const char *, line, &lines)
        if (equal(code_at((Place){.text = *line}), code_at(place))) return true;
    return false;
}

// Deleting a wrong call also makes its finding go away.
static size_t count_calls(const char *text) {
    size_t calls = 0;
    for (const Token *token = tokenize(text); token->kind != TOKEN_END; token++)
        calls += token->kind == TOKEN_NAME && starts_with(token->start, "cuda") &&
                 token_is(token + 1, "(");
    return calls;
}

static bool is_untouched(const Finding *finding, const char *old_text) {
    FOR_EACH(const Related, related, &finding->related)
        if (!has_line(old_text, related->place)) return false;
    return finding->place.text && has_line(old_text, finding->place);
}

// Whether the first mistake of `then` is gone, and not merely changed or hidden behind a new one.
static bool is_mended(const Report *then, const char *old_text, const Report *now) {
    const Finding *old = then->findings.items, *next = now->findings.items;
    if (shows(now, old->cause, old->place)) return false;
    if (then->fails_only_on_errors)
        return now->fails_only_on_errors && old->cause == CAUSE_IGNORED_ERROR &&
               (next->cause == CAUSE_IGNORED_ERROR || next->cause == CAUSE_LEAK) &&
               is_untouched(next, old_text);
    // Threads that never ran could not stray.
    if (old->cause == CAUSE_GRID_TOO_SMALL && next->cause == CAUSE_KERNEL_OUT_OF_BOUNDS)
        return is_untouched(next, old_text);
    // A vaguer finding may well be the old mistake in a new form, unless it was there beside it.
    bool is_firm = CAUSES[next->cause].level == LEVEL_SPECIFIC && !next->is_guess;
    if (!is_firm && !shows(then, next->cause, next->place)) return false;
    // The run must get past the old mistake, and meet this one in code that the edit left alone.
    return next->order > old->order && is_untouched(next, old_text) &&
           !equal(code_at(next->place), code_at(old->place));
}

static Report grade_on_model(const Exercise *exercise, const char *path, unsigned seed) {
    return grade_file(
        exercise,
        (Request){.path = path, .shown_path = "other.cu", .backend = BACKEND_CPU, .seed = seed});
}

// One mistake made twice. The first fix is proved right if making it again gives a pass.
static bool is_half_mended(const Exercise *exercise, const Report *then, const char *old_text,
                           const Report *now, const char *text) {
    const Finding *old = then->findings.items, *next = now->findings.items;
    if (old->cause != next->cause || !is_untouched(next, old_text)) return false;
    const char *trial = transplant_edit(old_text, old->place.text, text, next->place.line);
    const char *path = format("%s/.trial-%d.cu", progress_folder(), getpid());
    if (!trial) return false;
    bool passes = write_and_close(fopen(path, "we"), trial, strlen(trial), CACHED) &&
                  grade_on_model(exercise, path, now->seed).verdict == VERDICT_PASS;
    unlink(path);
    return passes;
}

const char *describe_headway(const Exercise *exercise, const Record *before, const char *text,
                             const Report *now) {
    if (now->verdict != VERDICT_FAIL || !now->findings.count || !before->mistake ||
        equal(before->mistake, name_first_mistake(now)) ||
        starts_with(before->mistake, CAUSES[CAUSE_TIME_LIMIT].name))
        return NULL;
    size_t length = 0;
    const char *path = failed_answer_path(exercise), *old_text = read_file(path, &length);
    // A power cut can leave the file full of zeros.
    if (!old_text || flaw_in_source(old_text, length) || equal(old_text, text)) return NULL;
    // The earlier text is graded again on this check's seed, so that luck plays no part.
    Report then = grade_on_model(exercise, path, now->seed);
    if (then.verdict != VERDICT_FAIL || !then.findings.count) return NULL;
    if (now->fails_only_on_errors && !then.fails_only_on_errors)
        return "Progress: the output is right now. What is left shows only when a call fails.";
    if (is_half_mended(exercise, &then, old_text, now, text))
        return "Progress: that fix is right. This is the same kind of mistake, in another place.";
    if (count_calls(text) < count_calls(old_text) || !is_mended(&then, old_text, now)) return NULL;
    return format("Progress: the earlier mistake (%s) is gone, and this is a further one.",
                  CAUSES[then.findings.items[0].cause].name);
}
