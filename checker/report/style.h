// Text on a terminal: 80 columns, colour only where it is wanted, and other people's text made
// safe.
#pragma once
#include "base/text.h"
#include <stdio.h>

enum { COLUMNS = 80 };

typedef enum {
    STYLE_BOLD = 1,
    STYLE_DIM = 2,
    STYLE_RED = 31,
    STYLE_GREEN,
    STYLE_YELLOW,
    STYLE_CYAN = 36
} Style;

// Whether `stream` is a terminal that is not dumb, and NO_COLOR is not set.
bool has_colour(FILE *stream);

// `text` in a style, if `stream` has colour.
const char *styled(FILE *stream, Style style, const char *text);

// `text` with a ? for each control character and each byte that is not UTF-8, and tabs as spaces.
const char *printable(const char *text);

// The columns that `text` takes up, styles aside.
size_t text_width(const char *text);

// `text` if it fits, or else its start and "...".
const char *cut_to(const char *text, size_t columns);

// Prints `lead` and then `text`, broken between words, with later lines indented.
void print_wrapped(FILE *stream, const char *lead, size_t indent, const char *text);
