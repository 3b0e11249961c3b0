#include "report/images.h"

#include "base/files.h"
#include "report/style.h"
#include "specs/pictures.h"
#include <errno.h>

enum { SMALL_COLUMNS = 24, SMALL_LINES = 10 };

static const char *const NAMES[IMAGES] = {"expected", "got", "difference"};

static PicturesImage to_draw(Image image) {
    return (PicturesImage){image.pixels, 3 * image.width, image.width, image.height, 3};
}

static const char *path_of(const char *folder, size_t image) {
    return format("%s/check-%s.png", folder, NAMES[image]);
}

const char *image_folder(const char *source) {
    const char *chosen = getenv("PICTURES_OUTPUT");
    return !chosen ? folder_of(source) : *chosen ? chosen : NULL;
}

void write_images(ImageComparison *comparison, const char *folder) {
    for (size_t i = 0; i < IMAGES && !comparison->trouble; i++) {
        const char *path = path_of(folder, i);
        if (pictures_write_png(path, to_draw(comparison->images[i])))
            APPEND(&comparison->paths, path);
        else comparison->trouble = format("Cannot write %s: %s.", path, strerror(errno));
    }
}

void remove_images(const char *folder) {
    for (size_t i = 0; i < IMAGES; i++) unlink(path_of(folder, i));
}

static Strings draw_small(Image image) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (!stream) fatal("out of memory");
    pictures_draw(stream, to_draw(image), SMALL_COLUMNS, SMALL_LINES, true);
    fclose(stream);
    Strings lines = split_lines(format("%s", text));
    free(text);
    return lines;
}

static void print_side_by_side(FILE *stream, const Image *images) {
    Strings drawn[IMAGES];
    for (size_t i = 0; i < IMAGES; i++) drawn[i] = draw_small(images[i]);
    fprintf(stream, "\n  %-*s  %-*s  %s\n", SMALL_COLUMNS, NAMES[IMAGE_EXPECTED], SMALL_COLUMNS,
            NAMES[IMAGE_GOT], NAMES[IMAGE_DIFFERENCE]);
    for (size_t line = 0; line < drawn->count; line++) {
        for (size_t i = 0; i < IMAGES; i++) {
            const char *text = drawn[i].items[line];
            fprintf(stream, "  %s%*s", text, (int)(SMALL_COLUMNS - text_width(text)), "");
        }
        fputc('\n', stream);
    }
    fputc('\n', stream);
}

void print_images(FILE *stream, const ImageComparison *comparison) {
    if (!comparison->caption) return;
    fputc('\n', stream);
    print_wrapped(stream, "  ", 2, comparison->caption);
    // At this size, plain characters would show nothing.
    if (has_colour(stream)) print_side_by_side(stream, comparison->images);
    FOR_EACH(const char *, path, &comparison->paths) fprintf(stream, "    %s\n", printable(*path));
    if (comparison->trouble) print_wrapped(stream, "  ", 2, comparison->trouble);
}
