// Mutates each solution mechanically. A mutant that passes shows a hole in the exercise's cases,
// unless answers.txt lists it as equivalent and says why. One that does not compile shows nothing,
// and is counted as skipped. `make test-mutants` runs these.
#include "compile/tokens.h"
#include "tests/answers.h"
#include <criterion/parameterized.h>
#include <ctype.h>

SUITE(mutants);

typedef struct {
    const char *start, *end, *replacement;
} Mutation;

typedef LIST_OF(Mutation) Mutations;

static const char *const SWAPS[][2] = {
    {"width", "height"},
    {"height", "width"},
    {"depth", "height"},
    {"columns", "rows"},
    {"rows", "columns"},
    {"left", "top"},
    {"top", "left"},
    {"inner", "outer"},
    {"outer", "inner"},
    {"pitch", "width"},
    {"window_height", "window_width"},
    {"in_pitch", "out_pitch"},
    {"out_pitch", "in_pitch"},
};

// Whether the definition that `token` is in has used `name` before it. If not, no such variable is
// in scope.
static bool is_used_earlier(const Token *token, const char *name) {
    for (token--; token->kind != TOKEN_END; token--) {
        if (token_is(token, "}") && token->start[-1] == '\n') return false;
        if (token_is(token, name) && !token_is(token - 1, ".")) return true;
    }
    return false;
}

static void add_mutations(Mutations *mutations, const Token *token) {
    const Token *next = token + 1;
    bool is_declared = token[-1].kind == TOKEN_NAME && !token_is(token - 1, "return");
    bool is_member = token_is(token - 1, ".") || token_is(token - 1, ">");
    for (size_t i = 0; i < COUNT_OF(SWAPS) && !is_declared; i++)
        if (token_is(token, SWAPS[i][0]) && (is_member || is_used_earlier(token, SWAPS[i][1])))
            APPEND(mutations, (Mutation){token->start, token->end, SWAPS[i][1]});
    if (token_is(token, "sizeof") && token_is(next, "(") && token_is(token + 3, ")"))
        APPEND(mutations, (Mutation){token->start, token[3].end, "1"});
    if (token_is(token - 1, ".") && (token_is(token, "x") || token_is(token, "y")))
        APPEND(mutations, (Mutation){token->start, token->end, *token->start == 'x' ? "y" : "x"});
    if (token->start[-1] != ' ') return;
    // Operators, told from templates and launches by the spaces around them.
    static const char *const BOUNDS[][2] = {
        {"< ", "<= "}, {">= ", "> "}, {"> ", ">= "}, {"+ 1 ", " "}, {"- 1", ""}};
    for (size_t i = 0; i < COUNT_OF(BOUNDS); i++)
        if (starts_with(token->start, BOUNDS[i][0]))
            APPEND(mutations,
                   (Mutation){token->start, token->start + strlen(BOUNDS[i][0]), BOUNDS[i][1]});
}

static Mutations find_mutations(const char *text) {
    Mutations mutations = {0};
    for (const Token *token = tokenize(text); token->kind != TOKEN_END && !token_is(token, "main");
         token++)
        if (!token->directive) add_mutations(&mutations, token);
    return mutations;
}

static size_t count_mutants(const char *exercise) {
    return find_mutations(solution_of(exercise)).count;
}

static const char *without_spaces(const char *text) {
    char *squeezed = pool_alloc(strlen(text) + 1), *end = squeezed;
    for (; *text; text++)
        if (!isspace((unsigned char)*text)) *end++ = *text;
    return squeezed;
}

static bool is_excused(const char *exercise, const char *mutant) {
    Answers answers = read_answers(exercise);
    FOR_EACH(const Answer, answer, &answers)
        FOR_EACH(const Edit, edit, &answer->edits)
            if (equal(answer->kind, "equivalent") &&
                equal(without_spaces(edited(solution_of(exercise), edit->old, edit->replacement)),
                      without_spaces(mutant)))
                return true;
    return false;
}

ParameterizedTestParameters(mutants, mutant_does_not_pass) {
    return for_every_exercise(count_mutants);
}

ParameterizedTest(Numbered *item, mutants, mutant_does_not_pass) {
    const char *text = solution_of(item->exercise);
    Mutations mutations = find_mutations(text);
    if (item->index >= mutations.count) fatal("the solution changed while it was being tested");
    Mutation mutation = mutations.items[item->index];
    const char *mutant =
        format("%.*s%s%s", (int)(mutation.start - text), text, mutation.replacement, mutation.end);
    Checked checked = check_text(item->exercise, mutant);
    cr_assert(*checked.verdict, "no verdict:\n%s", checked.output);
    bool should_pass = is_excused(item->exercise, mutant);
    if (equal(checked.verdict, "build-error") && !should_pass) cr_skip_test("it does not compile");
    const char *line = mutation.start, *line_end = strchr(mutation.end, '\n');
    while (line[-1] != '\n') line--;
    line += strspn(line, " ");
    cr_expect_eq(equal(checked.verdict, "pass"), should_pass,
                 "%s: this mutant's verdict is %s\n- %.*s\n+ %.*s%s%.*s", item->exercise,
                 checked.verdict, (int)(line_end - line), line, (int)(mutation.start - line), line,
                 mutation.replacement, (int)(line_end - mutation.end), mutation.end);
}
