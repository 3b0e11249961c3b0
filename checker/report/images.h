// What an answer made of the real data, beside what it should have made: as files, and as small
// pictures in a terminal.
#pragma once
#include "base/text.h"
#include <stdio.h>

// Packed pixels of red, green and blue.
typedef struct {
    unsigned char *pixels;
    size_t width, height;
} Image;

enum { IMAGE_EXPECTED, IMAGE_GOT, IMAGE_DIFFERENCE, IMAGES };

typedef struct {
    const char *caption; // NULL if there is nothing to show.
    Image images[IMAGES];
    Strings paths;       // Of the files that were written.
    const char *trouble; // Why the others were not, or NULL.
} ImageComparison;

// Where pictures go for the source at this path, or NULL if the user wants no files.
const char *image_folder(const char *source);

void write_images(ImageComparison *comparison, const char *folder);

// Those of an earlier check would mislead.
void remove_images(const char *folder);

void print_images(FILE *stream, const ImageComparison *comparison);
