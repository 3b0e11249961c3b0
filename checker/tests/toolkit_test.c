// The paths through nvcc and a GPU, with stand-ins for both. `make test-gpu` uses real ones.
#include "compile/gpu_build.h"
#include "tests/support.h"

SUITE(toolkit);

// Checks a right answer with an empty library for the driver, and a script for nvcc.
static Checked check_on_stand_in(const char *nvcc_body, const char *backend) {
    scratch_file("nvcc", format("#!/bin/sh\n%s\n", nvcc_body));
    scratch_file("answer.cu", solution_of("01"));
    return reported(
        format("chmod +x nvcc; ${CC:-cc} -shared -x c /dev/null -o libcuda.so.1;"
               "LD_LIBRARY_PATH=$PWD:${LD_LIBRARY_PATH-} NVCC=$PWD/nvcc "
               "pitchcheck check 01 --file answer.cu --seed 1 --backend %s --report \"$REPORT\"",
               backend));
}

static const char *building(const char *program) {
    return format("printf '#!/bin/sh\\n%s\\n' >on-gpu.$$; chmod +x on-gpu.$$; mv on-gpu.$$ on-gpu",
                  program);
}

Test(toolkit, an_answer_that_nvcc_refuses_does_not_pass) {
    Checked checked = check_on_stand_in(
        "case \"$*\" in *program.cu*) echo 'answer.cu(12): error: it will not do'; exit 1; esac",
        "auto");
    expect_finding(checked, "build-error", "compile-error");
    cr_expect_eq(checked.line, 12);
    cr_expect_str_eq(checked.message, "it will not do");
}

Test(toolkit, a_gpu_that_disagrees_fails_the_answer_and_both_are_shown) {
    Checked checked = check_on_stand_in(building("printf Stand-in >gpu"), "auto");
    expect_finding(checked, "fail", "gpu-disagrees");
    EXPECT_HAS(checked.output, "On the model: round_trip returned cudaSuccess");
    EXPECT_HAS(checked.output, "On the Stand-in: round_trip did not return");
}

Test(toolkit, a_driver_with_no_card_is_not_the_learners_fault) {
    const char *no_card = building("printf no-card >gpu; exit 77");
    Checked automatic = check_on_stand_in(no_card, "auto");
    expect_pass(automatic);
    EXPECT_HAS(automatic.output, "no-card");
    Checked demanded = check_on_stand_in(no_card, "gpu");
    cr_expect_eq(demanded.status, 2);
    cr_expect_str_eq(demanded.verdict, "", "an earlier report must not be left standing");
    EXPECT_HAS(demanded.output, "cannot use the GPU: no-card");
}

Test(toolkit, the_model_alone_never_calls_nvcc) {
    expect_pass(check_on_stand_in("exit 1", "cpu"));
}

Test(toolkit, nvcc_is_asked_once_about_a_text_and_again_when_it_or_nvcc_changes) {
    if (has_gpu_driver()) cr_skip_test("with a GPU, every pass is built and run");
    scratch_file("nvcc", "#!/bin/sh\necho >>\"$0.calls\"\n");
    scratch_file("own.h", "\n");
    scratch_file("answer.cu", format("#include \"own.h\"\n%s", solution_of("01")));
    Ran ran = shell(scratch_path(""), "chmod +x nvcc; export NVCC=$PWD/nvcc; for change in : : "
                                      "'echo >>own.h' 'echo >>answer.cu' 'echo >>nvcc' :; do "
                                      "eval \"$change\"; pitchcheck check 01 --file answer.cu | "
                                      "grep -q 'nvcc compiles' && wc -l <nvcc.calls; done");
    cr_expect_str_eq(ran.output, "1\n1\n2\n3\n4\n4\n");
}

Test(toolkit, a_terminal_hears_of_the_models_pass_while_nvcc_works) {
    EXPECT_LACKS(check_on_stand_in(building("exit 77"), "auto").output, "Now for nvcc");
    Ran ran = shell(scratch_path(""), "echo 'exit 1' >>nvcc; NVCC=$PWD/nvcc TERM=xterm script -qc "
                                      "'pitchcheck check 01 --file answer.cu' /dev/null");
    EXPECT_HAS(ran.output, "It passes on the model. Now for nvcc");
}
