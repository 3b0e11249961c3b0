#include "compile/rewrite.h"

#include "base/hash.h"
#include "compile/declaration.h"
#include "model/include/host_defines.h"
#include <search.h>
#include <string.h>

enum { MOST_TEMPLATES = 64 };

typedef struct {
    const Token *name;
    const char *prefix;
} Renamed;

typedef struct {
    Text output;
    const char *copied_to;
    const Token *body_end; // The closing brace of the kernel that is being copied.
    // A failed search is not repeated, which keeps the time linear. NULL after an unclosed kernel.
    const Token *searched_to;
    size_t depth;               // Of braces, not counting a namespace's.
    Strings namespaces;         // Those that are open, each with the names of those round it.
    void *references;           // A tree of the variables outside functions that have one already.
    LIST_OF(Renamed) templates; // Of variables.
} Rewriter;

// Copies the text up to `start`, and then puts `replacement` in place of what lies up to `end`.
static void replace(Rewriter *rewriter, const char *start, const char *end,
                    const char *replacement) {
    if (start < rewriter->copied_to) return;
    text_add_bytes(&rewriter->output, rewriter->copied_to, (size_t)(start - rewriter->copied_to));
    text_add_bytes(&rewriter->output, replacement, strlen(replacement));
    rewriter->copied_to = end;
}

static void replace_token(Rewriter *rewriter, const Token *token, const char *replacement) {
    replace(rewriter, token->start, token->end, replacement);
}

static bool is_triple(const Token *token, const char *symbol) {
    return token_is_symbol(token, symbol) && token_is_symbol(token + 1, symbol) &&
           token_is_symbol(token + 2, symbol);
}

static bool is_operand(const Token *token) {
    return token->kind == TOKEN_NAME && !token_is_one_of(token, "if else for while do return");
}

// The first token of the expression that ends at `last`: ns::kernel<T>, table[i], (*pointer)...
static const Token *start_of_callee(const Token *last) {
    while (token_is_symbol(last, ")]>")) {
        const Token *open = matching_bracket(last);
        if (!open) return NULL;
        if (*open->start == '(' && !is_operand(open - 1)) return open;
        last = open - 1;
    }
    if (!is_operand(last)) return NULL;
    if (token_is_symbol(last - 1, ".")) return start_of_callee(last - 2);
    if (token_is_symbol(last - 1, ">") && token_is_symbol(last - 2, "-"))
        return start_of_callee(last - 3);
    if (!token_is_symbol(last - 1, ":") || !token_is_symbol(last - 2, ":")) return last;
    bool has_scope = is_operand(last - 3) || token_is_symbol(last - 3, ">");
    return has_scope ? start_of_callee(last - 3) : last - 2;
}

// The first token of the >>> that ends a launch's configuration, or NULL.
static const Token *end_of_configuration(Rewriter *rewriter, const Token *token) {
    for (int depth = 0; token->kind != TOKEN_END && !token_is_symbol(token, ";"); token++) {
        depth += token_is_symbol(token, "([{") - token_is_symbol(token, ")]}");
        if (!depth && is_triple(token, ">") && !token_is_symbol(token + 3, ">")) return token;
    }
    rewriter->searched_to = token;
    return NULL;
}

static const char *text_between(const char *start, const char *end) {
    return substring(start, (size_t)(end - start));
}

static void rewrite_launch(Rewriter *rewriter, const Token *open) {
    if (token_is(open - 1, "operator") || open->start < rewriter->copied_to) return;
    const Token *close = end_of_configuration(rewriter, open + 3);
    const Token *callee = close ? start_of_callee(open - 1) : NULL;
    if (!callee || callee->start < rewriter->copied_to) return;
    // The second is declared nowhere, and diagnose/unsupported.c knows it.
    const char *launcher = !rewriter->body_end ? "pitch_launch" : "pitch_launch_in_a_kernel";
    // The brackets may have had blanks and line breaks between them, which stay.
    replace(
        rewriter, callee->start, close[2].end,
        format("%s(%s%s%s%s%s) ? (void)0 : %s", launcher, text_between(open->end, open[1].start),
               text_between(open[1].end, open[2].start), text_between(open[2].end, close->start),
               text_between(close->end, close[1].start), text_between(close[1].end, close[2].start),
               text_between(callee->start, open->start)));
}

// The opening brace of the kernel's body, or NULL for a mere declaration.
static const Token *find_body(Rewriter *rewriter, const Token *token) {
    for (int depth = 0; token->kind != TOKEN_END; token++) {
        depth += token_is_symbol(token, "(") - token_is_symbol(token, ")");
        if (!depth && token_is_symbol(token, ";{")) break;
    }
    rewriter->searched_to = token;
    return token_is_symbol(token, "{") ? token : NULL;
}

// `head` is all that stands before a kernel's body.
typedef struct {
    const Token *first, *body;
} Head;

static const char *launch_bounds_of(Head head) {
    const Token *token = head.first;
    while (token < head.body && !token_is(token, "__launch_bounds__")) token++;
    const Token *last = end_of_attribute(token);
    Text arguments = {0};
    for (token++; last && token <= last && token < head.body; token++)
        text_add(&arguments, "%s%s", token->start == token[-1].end ? "" : " ", token_text(token));
    return last ? format("PITCH_MOST_THREADS%s", text_string(&arguments)) : "0";
}

// A reference is an address to a GPU, so what it refers to must not be copied.
static const char *captures_of(Head head) {
    Text captures = {0};
    text_add(&captures, "=");
    int depth = 0;
    bool is_default_value = false;
    for (const Token *token = head.first; token < head.body; token++) {
        const Token *attribute_end = end_of_attribute(token);
        if (attribute_end && attribute_end < head.body) token = attribute_end;
        else depth += token_is_symbol(token, "([") - token_is_symbol(token, ")]");
        if (token_is_symbol(token, "=,()")) is_default_value = *token->start == '=';
        if (depth != 1 || is_default_value || !token_is_symbol(token, "&")) continue;
        const Token *name = token + 1 + token_is_one_of(token + 1, "__restrict__ __restrict");
        if (name->kind == TOKEN_NAME && token_is_symbol(name + 1, ",)="))
            text_add(&captures, ", &%s", token_text(name));
    }
    return text_string(&captures);
}

static void rewrite_kernel(Rewriter *rewriter, const Token *marker) {
    Head head = {.first = marker};
    while (head.first > rewriter->searched_to && !token_is_symbol(head.first - 1, ";{}"))
        head.first--;
    head.body = find_body(rewriter, marker);
    bool is_friend = false;
    for (const Token *token = head.first; token < rewriter->searched_to; token++)
        is_friend |= token_is(token, "friend");
    if (rewriter->depth && head.body && !is_friend)
        replace(rewriter, head.first->start, head.first->start, "PITCH_REFUSE_MEMBER_KERNEL; ");
    if (!head.body) return;
    rewriter->body_end = matching_bracket(head.body);
    for (const Token *token = marker; token < head.body; token++)
        if (token_is(token, "__noinline__") && !token_is_symbol(token - 1, "("))
            replace_token(rewriter, token, "");
    if (!rewriter->body_end) rewriter->searched_to = NULL;
    else
        replace_token(
            rewriter, head.body,
            format("{ pitch_grid(%s, [%s]() mutable {", launch_bounds_of(head), captures_of(head)));
}

static void rewrite_dynamic_shared(Rewriter *rewriter, const Declaration *declaration) {
    const Declarator *variable = declaration->variables.items;
    const Declarator *end = variable + declaration->variables.count;
    const Token *first_name = variable->name;
    // Outside a function, the pointer must be marked as one that kernels may read.
    const char *mark = rewriter->depth ? "" : "PITCH_REFERENCE_MARK";
    for (const Token *token = declaration->first; token < first_name; token++)
        if (token_is_one_of(token, "extern __shared__ __device__"))
            replace_token(rewriter, token, token_is(token, "extern") ? mark : "");
    for (; variable < end; variable++) {
        const Token *name = variable->name, *after = name + 3;
        if (!token_is_symbol(name + 1, "[") || !token_is_symbol(name + 2, "]")) continue;
        replace_token(rewriter, name, format("(*const %s)", token_text(name)));
        replace_token(rewriter, name + 1, "");
        replace_token(rewriter, name + 2, "");
        while (after < declaration->last && !token_is_symbol(after, ",")) after++;
        replace(rewriter, after->start, after->start, " = pitch_dynamic_shared()");
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

static const char *current_namespace(const Rewriter *rewriter) {
    size_t count = rewriter->namespaces.count;
    return count ? rewriter->namespaces.items[count - 1] : "";
}

// A variable may be declared `extern` before it is defined, but a reference only once.
static bool needs_reference(Rewriter *rewriter, const char *name) {
    const char *full_name = format("%s::%s", current_namespace(rewriter), name);
    return rewriter->depth ||
           *(const char **)tsearch(full_name, &rewriter->references, compare_names) == full_name;
}

static const char *prefix_for(const Declaration *declaration) {
    if (find_specifier(declaration, "__shared__")) return PITCH_SHARED_PREFIX;
    if (find_specifier(declaration, "__managed__")) return PITCH_MANAGED_PREFIX;
    return find_specifier(declaration, "__constant__") ? PITCH_CONSTANT_PREFIX
                                                       : PITCH_DEVICE_PREFIX;
}

// Until the declaration ends there are no references, so an initialiser must use the new names.
static void rename_uses(Rewriter *rewriter, const Declaration *declaration,
                        const Declarator *variable, const char *prefix) {
    enum { MOST_EARLIER = 32 };
    const Declarator *first = declaration->variables.items;
    const Token *end =
        variable + 1 < first + declaration->variables.count ? variable[1].name : declaration->last;
    if (variable - first > MOST_EARLIER) first = variable - MOST_EARLIER;
    for (const Token *token = variable->name + 1; token < end; token++)
        for (const Declarator *earlier = first; token->kind == TOKEN_NAME && earlier <= variable;
             earlier++)
            if (same_spelling(token, earlier->name) && !token_is_symbol(token - 1, ".>:"))
                replace_token(rewriter, token, format("%s%s", prefix, token_text(token)));
}

// The variable gets a name that says where it lives, and its own name goes to a reference. The
// compiler does not watch a variable that is used by name, but it does watch a reference.
static void rewrite_variables(Rewriter *rewriter, const Declaration *declaration) {
    const char *prefix = prefix_for(declaration);
    bool is_shared = equal(prefix, PITCH_SHARED_PREFIX);
    const Token *keyword = find_specifier(declaration, "static extern");
    if (is_shared && keyword && token_is(keyword, "extern")) {
        rewrite_dynamic_shared(rewriter, declaration);
        return;
    }
    if (is_shared && keyword) replace_token(rewriter, keyword, "");
    // A template cannot have a reference, so its uses get the new name too.
    bool is_template = find_specifier(declaration, "template");
    Text references = {0};
    text_add(&references, ";");
    FOR_EACH(const Declarator, variable, &declaration->variables) {
        const char *name = token_text(variable->name);
        replace_token(rewriter, variable->name, format("%s%s", prefix, name));
        if (is_template && rewriter->templates.count < MOST_TEMPLATES)
            APPEND(&rewriter->templates, (Renamed){variable->name, prefix});
        if (!is_template) rename_uses(rewriter, declaration, variable, prefix);
        if (!is_template && needs_reference(rewriter, name))
            text_add(&references, " PITCH_REFERENCE(%s, %s%s);", name, prefix, name);
        if (is_shared && variable->has_initialiser)
            text_add(&references, " PITCH_REFUSE_SHARED_INITIALISER;");
    }
    replace_token(rewriter, declaration->last, text_string(&references));
}

static void rename_template(Rewriter *rewriter, const Token *token) {
    FOR_EACH(const Renamed, renamed, &rewriter->templates)
        if (same_spelling(token, renamed->name))
            replace_token(rewriter, token, format("%s%s", renamed->prefix, token_text(token)));
}

static void rewrite_declaration(Rewriter *rewriter, const Token *qualifier) {
    Declaration declaration = read_declaration(qualifier, rewriter->searched_to);
    if (declaration.variables.count) rewrite_variables(rewriter, &declaration);
    rewriter->searched_to = declaration.last;
}

static void follow_braces(Rewriter *rewriter, const Token *token) {
    if (token_is_symbol(token, "}")) {
        if (rewriter->depth) rewriter->depth--;
        else if (rewriter->namespaces.count) rewriter->namespaces.count--;
    }
    if (!token_is_symbol(token, "{")) return;
    const Token *before = token - 1;
    while ((before->kind == TOKEN_NAME && !token_is(before, "namespace")) ||
           token_is_symbol(before, ":"))
        before--;
    bool is_namespace = token_is(before, "namespace") || token[-1].kind == TOKEN_LITERAL;
    if (rewriter->depth || !is_namespace) {
        rewriter->depth++;
        return;
    }
    // A hash, so that deep nesting takes no more room.
    const char *outer = current_namespace(rewriter);
    const char *inner = format(
        "%llx", (unsigned long long)hash_text(format("%s %s", outer, token_text(token - 1))));
    APPEND(&rewriter->namespaces, token[-1].kind == TOKEN_LITERAL ? outer : inner);
}

static void keep_name(void *name) {
    (void)name;
}

const char *rewrite_cuda(const char *preprocessed) {
    const Token *token = tokenize_preprocessed(preprocessed);
    Rewriter rewriter = {.copied_to = preprocessed, .searched_to = token};
    for (; token->kind != TOKEN_END && rewriter.searched_to; token++) {
        follow_braces(&rewriter, token);
        if (token == rewriter.body_end) {
            replace_token(&rewriter, token, "}); }");
            rewriter.body_end = NULL;
        } else if (token_is(token, "__noinline__")) {
            // The C++ library uses this name inside attributes, so it cannot be a macro.
            if (!token_is_symbol(token - 1, "(")) replace_token(&rewriter, token, "");
        } else if (token < rewriter.searched_to) {
            continue;
        } else if (is_triple(token, "<")) {
            rewrite_launch(&rewriter, token);
        } else if (token_is_one_of(token, "__shared__ __device__ __constant__ __managed__")) {
            rewrite_declaration(&rewriter, token);
        } else if (token_is(token, "__global__") && !rewriter.body_end) {
            rewrite_kernel(&rewriter, token);
        } else if (token_is_symbol(token + 1, "<")) {
            rename_template(&rewriter, token);
        }
    }
    tdestroy(rewriter.references, keep_name);
    text_add(&rewriter.output, "%s", rewriter.copied_to);
    return text_string(&rewriter.output);
}
