// A program is sometimes run again, to see whether its result depends on something that it must
// not. Its user must not notice such a run, and two of them must be comparable.
#pragma once

// From here on, the clocks are made up, and what the program writes to a file goes to its standard
// output. Any other effect on the world, and a read of standard input, kills it.
void confine_program(void);
