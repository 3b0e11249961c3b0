// A race, or a read of unset memory, may be harmless. To find out, the program is run again with
// that one thing changed. A different result proves a mistake, with no need to know the right one.
#pragma once
#include "diagnose/evidence.h"

// The command that runs a program's main on the model, with the settings of run `number`.
Strings main_command(const Program *program, size_t number, Strings arguments);

// Tries each variation that the first run gives a reason for, and adds what it shows to `evidence`.
// `settings` are the first run's, and `seconds` is how long that took.
void vary_and_rerun(Evidence *evidence, Strings arguments, Settings settings, unsigned seconds,
                    Strings *not_checked);
