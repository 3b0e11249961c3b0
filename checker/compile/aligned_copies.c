#include "compile/aligned_copies.h"

#include "base/text.h"
#include <stdlib.h>
#include <string.h>

// An operand is `TYPE align N %name`, where the type is `i8*` or, from clang 15, `ptr`. One with no
// %name is a variable of the program's, which is aligned.
static void add_check(Text *code, const char *operand, bool is_store, const char *location) {
    const char *alignment = strstr(operand, " align "), *name = strstr(operand, " %");
    if (!alignment || !name || strchr(operand, '(')) return;
    text_add(code, "  call void @pitch_check_alignment(%.*s%s, i64 %lu, i32 %d)%s\n",
             (int)strcspn(operand, " "), operand, name,
             strtoul(alignment + strlen(" align "), NULL, 10), is_store, location);
}

const char *check_aligned_copies(const char *llvm_code) {
    Text code = {0};
    const char *pointer_type = NULL;
    Strings lines = split_lines(llvm_code);
    FOR_EACH(const char *, line, &lines) {
        if (starts_with(*line, "  call void @llvm.memcpy.") && strchr(*line, '(')) {
            const char *location = strstr(*line, ", !dbg ");
            char *operands = format("%s", strchr(*line, '(') + 1);
            pointer_type = starts_with(operands, "ptr") ? "ptr" : "i8*";
            for (int index = 0; index < 2 && operands; index++) {
                const char *operand = strsep(&operands, ",");
                add_check(&code, operand + (*operand == ' '), index == 0, location ? location : "");
            }
        }
        text_add(&code, "%s\n", *line);
    }
    if (pointer_type)
        text_add(&code, "declare void @pitch_check_alignment(%s, i64, i32)\n", pointer_type);
    return text_string(&code);
}
