// Reads a declaration that one of CUDA's memory qualifiers is part of, as far as rewrite.c needs.
#pragma once
#include "compile/tokens.h"

typedef struct {
    const Token *name;
    bool has_initialiser;
} Declarator;

typedef struct {
    const Token *first, *last;     // `last` is its semicolon, or where the reading stopped.
    LIST_OF(Declarator) variables; // None if it declares a function, or cannot be read.
} Declaration;

// `earliest` bounds the search for the declaration's first token.
Declaration read_declaration(const Token *qualifier, const Token *earliest);

// The first of these space-separated words that stands before the first variable's name, or NULL.
const Token *find_specifier(const Declaration *declaration, const char *words);
