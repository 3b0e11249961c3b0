#include "compile/declaration.h"

static bool is_scope_colon(const Token *token) {
    return token_is_symbol(token - 1, ":") || token_is_symbol(token + 1, ":");
}

static const Token *find_first(const Token *token, const Token *earliest) {
    while (token > earliest && !token_is_symbol(token - 1, ";{}") &&
           !(token_is_symbol(token - 1, ":") && !is_scope_colon(token - 1)))
        token--;
    return token;
}

// The comma or semicolon that ends an initialiser, or the end of the text.
static const Token *skip_initialiser(const Token *token) {
    int depth = 0, angles = 0;
    for (; token->kind != TOKEN_END && !(depth <= 0 && token_is_symbol(token, ";")); token++) {
        depth += token_is_symbol(token, "([{") - token_is_symbol(token, ")]}");
        if (depth) continue;
        if (token_is_symbol(token, "<") && token[-1].kind == TOKEN_NAME &&
            !token_is_symbol(token + 1, "<="))
            angles++;
        if (token_is_symbol(token, ">") && angles) angles--;
        if (token_is_symbol(token, ",") && !angles) break;
    }
    return token;
}

// In `(*const table[4])`, the name.
static const Token *name_of_pointer(const Token *open) {
    const Token *token = open + 1;
    while (token_is_symbol(token, "*") || token_is_one_of(token, "const volatile __restrict__"))
        token++;
    return token->kind == TOKEN_NAME && !token_is_symbol(token + 1, "(") ? token : NULL;
}

// Reads up to the comma or semicolon that ends one declarator, and leaves `*cursor` there. The
// result has no name if it is a function's.
static Declarator read_declarator(const Token **cursor) {
    const Declarator none = {0};
    Declarator declarator = {0};
    bool is_in_type = false, is_pointer = false; // After `struct`; after `(*name)`.
    for (const Token *token = *cursor; token->kind != TOKEN_END; token++) {
        *cursor = token;
        if (token_is_symbol(token, ",;")) return declarator;
        bool is_type_body = is_in_type && token_is_symbol(token, "{");
        bool has_arguments = token_is_symbol(token, "(") && token[1].kind == TOKEN_LITERAL;
        if ((token_is_symbol(token, "={") && !is_type_body) || has_arguments) {
            *cursor = skip_initialiser(token);
            return (Declarator){declarator.name, true};
        }
        const Token *last = end_of_attribute(token);
        if (last) {
            token = last;
        } else if (token_is(token, "operator")) {
            return none;
        } else if (token->kind == TOKEN_NAME) {
            is_in_type = token_is_one_of(token, "struct union class enum") ||
                         (is_in_type && !declarator.name);
            declarator.name = token_is_one_of(token, "struct union class enum") ? NULL : token;
        } else if (token_is_symbol(token, "([<{")) {
            if (token_is_symbol(token, "(") && !is_pointer) {
                is_pointer = token_is_symbol(token + 1, "*") && name_of_pointer(token);
                if (!is_pointer) return none;
                declarator.name = name_of_pointer(token);
            }
            is_in_type = false;
            last = matching_bracket(token);
            if (!last) break;
            token = last;
        }
    }
    // Nothing further on can be read either.
    while ((*cursor)->kind != TOKEN_END && !token_is_symbol(*cursor, "{;")) ++*cursor;
    return none;
}

Declaration read_declaration(const Token *qualifier, const Token *earliest) {
    Declaration declaration = {.first = find_first(qualifier, earliest), .last = qualifier};
    do {
        declaration.last++;
        Declarator declarator = read_declarator(&declaration.last);
        if (!declarator.name || declaration.last->kind == TOKEN_END) {
            declaration.variables.count = 0;
            break;
        }
        APPEND(&declaration.variables, declarator);
    } while (token_is_symbol(declaration.last, ","));
    return declaration;
}

const Token *find_specifier(const Declaration *declaration, const char *words) {
    for (const Token *token = declaration->first; token < declaration->variables.items->name;
         token++)
        if (token_is_one_of(token, words)) return token;
    return NULL;
}
