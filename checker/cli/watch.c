// pitchcheck watch: checks on every save.
#include "course/watch.h"
#include "base/files.h"
#include "cli/command.h"
#include "course/progress.h"
#include <stdlib.h>
#include <unistd.h>

static const char *backend, *seed;

static unsigned choose_seed(void) {
    return parse_seed(seed);
}

// The old pitchcheck would misread what the new model and judge write.
static _Noreturn void hand_over_to_new_checker(const Exercise *exercise) {
    const char *path = support_path("pitchcheck");
    fflush(NULL);
    execl(path, path, "watch", format("--backend=%s", backend ? backend : ""),
          format("--seed=%s", seed ? seed : ""), exercise->name, (char *)NULL);
    fatal("the checker has been rebuilt. Start `make watch` again.");
}

static int run(Strings operands) {
    choose_seed(); // A bad value is refused now, and not on every save.
    will_use_gpu(parse_backend(backend));
    const Exercise *unfinished =
        watch_exercises(require_exercise(operands), parse_backend(backend), choose_seed);
    if (unfinished) hand_over_to_new_checker(unfinished);
    return EXIT_SUCCESS;
}

SUBCOMMAND(.name = "watch", .operands = "[EXERCISE]", .most_operands = 1, .run = run,
           .summary = "Checks an exercise on every save. Single keys give hints and move on.",
           .options = {BACKEND_OPTION(&backend), SEED_OPTION(&seed)})
