// Whole files and paths. A write that fails ends the program with the reason.
#pragma once
#include "base/text.h"
#include <stdio.h>

// The contents with a NUL after them, or NULL with errno set. `length` may be NULL.
char *read_file(const char *path, size_t *length);

void write_file(const char *path, const void *bytes, size_t length);

// Like write_file, but a reader or a kill sees the old contents or the new, never a mixture.
void replace_file(const char *path, const void *bytes, size_t length);

// How far the bytes must have got before a write returns.
typedef enum { CACHED, ON_DISK } Durability;

// For a caller that survives a failure: false, with errno set. `file` may be a failed fopen's NULL.
bool write_and_close(FILE *file, const void *bytes, size_t length, Durability durability);

bool file_exists(const char *path);

// Makes `path` and its parents; false, with errno set, if it cannot.
bool make_folders(const char *path);

void remove_tree(const char *path);

// The names in a folder, sorted, without those that begin with a dot.
Strings list_folder(const char *path);

char *folder_of(const char *path);

// `path` with its links resolved, or NULL if it does not exist.
char *absolute_path(const char *path);

// A file that was built or installed beside this program.
char *support_path(const char *name);

// Where the shell would find `program`, or NULL.
const char *find_program(const char *program);
