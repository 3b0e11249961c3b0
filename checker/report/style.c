#include "report/style.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

bool has_colour(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(no_colour && *no_colour) &&
           !(terminal && equal(terminal, "dumb"));
}

const char *styled(FILE *stream, Style style, const char *text) {
    return has_colour(stream) ? format("\033[%dm%s\033[0m", (int)style, text) : text;
}

typedef struct {
    size_t bytes;
    int columns; // Negative if it cannot be shown.
} Character;

static Character read_character(const char *text) {
    static bool has_locale;
    if (!has_locale) setlocale(LC_CTYPE, "C.UTF-8");
    has_locale = true;
    wchar_t wide = 0;
    size_t bytes = mbrtowc(&wide, text, MB_CUR_MAX, &(mbstate_t){0});
    return bytes == 0 || bytes > MB_CUR_MAX ? (Character){1, -1}
                                            : (Character){bytes, wcwidth(wide)};
}

const char *printable(const char *text) {
    Text safe = {0};
    while (*text) {
        Character character = read_character(text);
        if (*text == '\t') text_add(&safe, "    ");
        else if (character.columns < 0) text_add_bytes(&safe, *text == '\n' ? " " : "?", 1);
        else text_add_bytes(&safe, text, character.bytes);
        text += character.bytes;
    }
    return text_string(&safe);
}

size_t text_width(const char *text) {
    size_t width = 0;
    while (*text) {
        Character character = read_character(text);
        if (*text == '\033') character.bytes = strcspn(text, "m") + !!strchr(text, 'm');
        if (character.columns > 0) width += (size_t)character.columns;
        text += character.bytes;
    }
    return width;
}

const char *cut_to(const char *text, size_t columns) {
    if (text_width(text) <= columns) return text;
    const char *end = text;
    for (size_t width = strlen("...");;) {
        Character character = read_character(end);
        width += character.columns > 0 ? (size_t)character.columns : 0;
        if (width > columns) return format("%.*s...", (int)(end - text), text);
        end += character.bytes;
    }
}

// Like strsep at spaces, except that a short piece of `code` stays whole.
static const char *next_word(char **rest) {
    enum { SHORT_CODE = 24 };
    char *word = *rest, *close = *word == '`' ? strchr(word + 1, '`') : NULL;
    if (close && close - word <= SHORT_CODE) *rest = close;
    strsep(rest, " ");
    return word;
}

void print_wrapped(FILE *stream, const char *lead, size_t indent, const char *text) {
    fputs(lead, stream);
    size_t column = text_width(lead);
    char *rest = format("%s", printable(text));
    bool needs_space = false;
    while (rest) {
        const char *word = next_word(&rest);
        if (!*word) continue;
        size_t width = text_width(word);
        if (column + needs_space + width > COLUMNS && column > indent) {
            fprintf(stream, "\n%*s", (int)indent, "");
            column = indent;
            needs_space = false;
        }
        fprintf(stream, "%s%s", needs_space ? " " : "", word);
        column += needs_space + width;
        needs_space = true;
    }
    fputc('\n', stream);
}
