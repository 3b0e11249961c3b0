// Checks an exercise on every save, and takes single keys, until the learner quits.
#pragma once
#include "course/course.h"
#include "pipeline/pipeline.h"

// `choose_seed` is called for each check. If the checker is rebuilt meanwhile, this returns the
// exercise to go on with, and otherwise NULL.
const Exercise *watch_exercises(const Exercise *first, Backend backend,
                                unsigned (*choose_seed)(void));
