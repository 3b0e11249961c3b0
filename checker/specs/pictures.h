// So that a starter, like an exercise, finds "../pictures.h".
#include "../../exercises/pictures.h"
