// Checks every exercise, several at a time, and prints a line for each in order.
#pragma once
#include "course/attempt.h"

// Returns the command's exit status.
int check_whole_course(Checking how);
