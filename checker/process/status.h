// A line on standard error that says what is being waited for, and then goes away.
#pragma once
#include <stdbool.h>

bool can_show_status(void);

// These do nothing where it cannot be shown.
void show_status(const char *words);
void hide_status(void);
