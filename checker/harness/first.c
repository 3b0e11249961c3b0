// Linked into every program that runs on the model, in place of the compiler's start-up files.

// The linker defines these: at the start, after the code, after the constants, and at the end.
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char etext[] __attribute__((visibility("hidden")));
extern const char _DYNAMIC[] __attribute__((visibility("hidden")));
extern const char _end[] __attribute__((visibility("hidden")));

// C++ names its library by this when it registers a global's destructor.
__attribute__((visibility("hidden"))) void *__dso_handle = &__dso_handle;

void pitch_program_loaded(const char *start, const char *code_end, const char *constants_end,
                          const char *end);

__attribute__((constructor(101))) static void announce_program(void) {
    pitch_program_loaded(__ehdr_start, etext, _DYNAMIC, _end);
}
