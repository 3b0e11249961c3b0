// So that a solution, like an exercise, finds "../pictures.h".
#include "../exercises/pictures.h"
