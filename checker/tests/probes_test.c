// Large sizes: right answers of many builds pass, and the verdict owns up to what it left out.
// Each exercise's answers.txt has the wrong ones.
#include "tests/support.h"

SUITE(probes);

#define INDEX "size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;"
#define WORK "if (i < count) values[i] = 2 * values[i];"
#define BLOCKS "(count + THREADS_PER_BLOCK - 1) / THREADS_PER_BLOCK;"

static Checked check_doubling(const char *index, const char *work, const char *blocks) {
    return check_text(
        "03", edited(edited(edited(solution_of("03"), INDEX, index), WORK, work), BLOCKS, blocks));
}

Test(probes, any_honest_way_to_share_out_the_work_is_followed_to_the_end) {
    static const char *const WAYS[][3] = {
        {INDEX, "for (; i < count; i += gridDim.x * blockDim.x) values[i] *= 2;", "3;"},
        {"size_t i = (size_t)(gridDim.x - 1 - blockIdx.x) * blockDim.x + threadIdx.x;", WORK,
         BLOCKS},
        {INDEX, "for (size_t j = 4 * i; j < 4 * i + 4 && j < count; j++) values[j] *= 2;",
         "count / 1024 + 3;"},
        {INDEX,
         "if (i < count / 4) for (int j = 0; j < 4; j++) values[4 * i + j] *= 2;\n"
         "if (i < count % 4) values[count - 1 - i] *= 2;",
         "count / 1024 + 1;"},
        {"__shared__ size_t first; if (!threadIdx.x) first = (size_t)blockIdx.x * blockDim.x;\n"
         "__syncthreads(); size_t i = first + threadIdx.x;",
         WORK, BLOCKS},
    };
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        Checked checked = check_doubling(WAYS[i][0], WAYS[i][1], WAYS[i][2]);
        expect_pass(checked);
        EXPECT_LACKS(checked.output, "Not checked");
    }
}

// Its first block is idle, and its blocks come in an order that no search by halving can follow.
Test(probes, a_search_that_misses_the_furthest_thread_accuses_nobody) {
    expect_pass(check_doubling("size_t block = (blockIdx.x * 31ul + gridDim.x - 1) % gridDim.x, i "
                               "= block * blockDim.x + threadIdx.x;",
                               WORK, "count / THREADS_PER_BLOCK / 31 * 31 + 33;"));
}

Test(probes, a_loop_that_is_too_long_to_follow_is_owned_up_to) {
    Checked checked = check_doubling(INDEX, "for (; i < count; i += 256) values[i] *= 2;", "1;");
    expect_pass(checked);
    EXPECT_HAS(checked.output, "Some checks");
    EXPECT_HAS(project_file(scratch_path("report.json")), "sizes such as 5368709249 floats");
}

Test(probes, a_pass_says_that_large_sizes_were_only_sampled) {
    Checked checked = check_doubling(INDEX, WORK, "count / THREADS_PER_BLOCK + 1;");
    expect_pass(checked);
    EXPECT_HAS(checked.output, "up to 5368709249 floats were sampled");
    EXPECT_HAS(project_file(scratch_path("report.json")), "\"sampled\": \"5368709249 floats\"");
}

Test(probes, a_barrier_that_only_a_second_tile_needs_must_be_there) {
    const char *work =
        "__shared__ float tile[256];\n"
        "for (size_t first = i - threadIdx.x; first < count; first += gridDim.x * 256ul) {\n"
        "    size_t own = first + threadIdx.x, other = first + 255 - threadIdx.x;\n"
        "    if (own < count) tile[threadIdx.x] = values[own];\n"
        "    __syncthreads();\n"
        "    if (other < count) values[other] = 2 * tile[255 - threadIdx.x];\n"
        "    __syncthreads(); }";
    expect_pass(check_doubling(INDEX, work, "300;"));
    expect_finding(check_doubling(INDEX, edited(work, "__syncthreads(); }", "}"), "300;"), "fail",
                   "missing-barrier");
}

Test(probes, a_low_limit_on_address_space_is_said_and_blames_nobody) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("the sanitizer's shadow alone is over any such limit");
#endif
    const char *check = "ulimit -v 4000000; pitchcheck check %s --backend cpu --file "
                        "\"$COURSE\"/solutions/%s*/exercise.cu --report \"$REPORT\"";
    Checked checked = reported(format(check, "03", "03-"));
    expect_pass(checked);
    EXPECT_HAS(project_file(scratch_path("report.json")), "limits a program's address space");
    checked = reported(format(check, "19", "19-"));
    cr_expect_eq(checked.status, 2, "%s", checked.output);
    EXPECT_HAS(checked.output, "ulimit -v");
}
