// Where the learner stands. It comes from the records and the files, so nothing is compiled.
#pragma once
#include "course/course.h"
#include <stdio.h>

bool is_solved(const Exercise *exercise);

// The first unsolved exercise after `exercise`, going round to the start and so at last to itself.
// With NULL, the first of all. Returns NULL if every one is solved.
const Exercise *next_unsolved(const Exercise *exercise);

// The exercise that a command is for: the one named, or the one whose folder this is, or else the
// first unsolved one. NULL if it comes to that and there is none.
const Exercise *choose_exercise(Strings operands);

// The same, but it ends the command instead of returning NULL.
const Exercise *require_exercise(Strings operands);

// A sentence with the commands that begin this exercise.
const char *describe_next(const Exercise *next);

void print_progress_bar(FILE *stream);

// A line for each exercise, with an arrow at `current`, which may be NULL.
void print_progress_list(FILE *stream, const Exercise *current);
void print_progress_line(FILE *stream, const Exercise *exercise, bool is_current);
