// Reads the values that several subcommands take.
#include "cli/command.h"
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

Backend parse_backend(const char *name) {
    if (!name || strcasecmp(name, "auto") == 0) return BACKEND_AUTO;
    if (strcasecmp(name, "cpu") == 0) return BACKEND_CPU;
    if (strcasecmp(name, "gpu") == 0) return BACKEND_GPU;
    fatal("the backend is auto, cpu or gpu, not \"%s\"", name);
}

static unsigned parse_number(const char *text, const char *what) {
    char *end = NULL;
    unsigned long number = strtoul(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || number > UINT_MAX)
        fatal("%s is a whole number from 0 to %u, not \"%s\"", what, UINT_MAX, text);
    return (unsigned)number;
}

unsigned parse_seed(const char *text) {
    enum { SHORT_ENOUGH_TO_TYPE = 1000000 };
    if (text) return parse_number(text, "the seed");
    unsigned seed = 0;
    if (getrandom(&seed, sizeof seed, 0) < 0) fatal("cannot get a random seed");
    return seed % SHORT_ENOUGH_TO_TYPE;
}

void clear_report_file(const char *path) {
    if (path) (void)!truncate(path, 0);
}

unsigned parse_count(const char *text, const char *what, unsigned usual, unsigned most) {
    unsigned count = text ? parse_number(text, what) : usual;
    if (count < 1 || count > most) fatal("%s is from 1 to %u, not %u", what, most, count);
    return count;
}
