// Characters from a web page, which are invisible or look like ASCII.
#include "tests/support.h"

SUITE(characters);

static Checked explain_lines(const char *lines) {
    return explain_text(format("int main() { void *p = 0;\n%s\n}\n", lines));
}

Test(characters, one_on_the_line_of_the_error_is_the_message) {
    static const char *const LINES[][2] = {
        {"cuda\u200BFree(p);", "column 5 holds a zero-width space (U+200B), which is invisible"},
        {"cudaFr\u0435e(p);", "a Cyrillic letter (U+0435), which only looks like `e`"},
        {"/* \u00E9 */ puts(\u201Chi\u201D);", "column 14 holds a curly quote (U+201C)"},
        {"cudaFree(p)\uFF1B", "(U+FF1B), which only looks like `;`"}};
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        Checked checked = explain_lines(LINES[i][0]);
        expect_finding(checked, "build-error", "compile-error");
        cr_expect_eq(checked.line, 2);
        EXPECT_HAS(checked.message, LINES[i][1]);
    }
}

Test(characters, one_in_a_declaration_is_named_at_the_use) {
    Checked checked = explain_lines("int t\u03BFtal = 0;\nreturn total;");
    cr_expect_eq(checked.line, 3);
    EXPECT_HAS(checked.output, "In line 2, column 6 holds a Greek letter (U+03BF)");
}

Test(characters, comments_strings_and_other_alphabets_are_not_blamed) {
    Checked checked =
        explain_lines("int \u0441\u0447\u0435\u0442 = slip; puts(\"\u200B\"); // \u201Chi\u201D");
    EXPECT_HAS(checked.message, "slip");
    EXPECT_LACKS(checked.output, "U+");
}
