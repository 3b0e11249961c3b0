// What nvcc refuses must fail without nvcc, and what it accepts must pass.
#include "tests/support.h"

SUITE(spaces);

// Lesson 3's solution, with `before` ahead of the kernel and `value` as what each thread stores.
static const char *kernel_using(const char *before, const char *value) {
    const char *text = edited(solution_of("03"), "__global__", format("%s\n__global__", before));
    return edited(text, "2 * values[i];", format("%s;", value));
}

static void expect_refused(const char *before, const char *value) {
    const char *text = kernel_using(before, value);
    Checked checked = check_text("03", text);
    expect_finding(checked, "build-error", "host-code-in-kernel");
    cr_expect_eq(checked.line, line_of(text, "if (i < count)"));
}

Test(spaces, kernel_calls_a_plain_function) {
    expect_refused("float twice(float x) { return 2 * x; }", "twice(values[i])");
    expect_refused("static inline float twice(float x) { return 2 * x; }", "twice(values[i])");
    expect_refused("__host__ float twice(float x) { return 2 * x; }", "twice(values[i])");
    expect_refused("template <class T> T twice(T x) { return 2 * x; }", "twice(values[i])");
}

Test(spaces, even_in_a_branch_that_never_runs) {
    expect_refused("float twice(float x) { return 2 * x; }", "count ? 2 * values[i] : twice(0)");
}

Test(spaces, kernel_calls_the_hosts_library) {
    expect_refused("", "2 * values[i] + 0 * rand()");
    expect_refused("#include <algorithm>", "std::max(2 * values[i], 0.f)");
}

Test(spaces, kernel_reads_a_host_variable) {
    expect_refused("float factor = 2;", "factor * values[i]");
    expect_refused("static const float factors[] = {2, 2, 2};", "factors[i % 3] * values[i]");
}

Test(spaces, what_nvcc_accepts_passes) {
    static const char *const PROGRAMS[][2] = {
        {"__device__ float twice(float x) { return 2 * x; }", "twice(values[i])"},
        {"template <class T> __host__ __device__ __forceinline__ T twice(T x) { return x + x; }",
         "twice(values[i])"},
        {"const float factor = 2; __constant__ float table[] = {0, 0};",
         "factor * values[i] + table[i % 2]"},
        {"struct Twice { float by = 2; __device__ float of(float x) { return by * x; } };",
         "Twice().of(values[i])"},
        {"#include <assert.h>", "(assert(count), [](float x) { return copysignf(2 * x, x); "
                                "}(max(values[i], -std::sqrt(1e20f))))"},
        {"__device__ float twice(float x) { float by[8] = {2, 2, 2, 2, 2, 2, 2, 2}; return "
         "by[(int)x & 7] * x; }",
         "twice(values[i])"},
    };
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++)
        expect_pass(check_text("03", kernel_using(PROGRAMS[i][0], PROGRAMS[i][1])));
}

Test(spaces, host_calls_a_device_function) {
    const char *text = kernel_using(
        "__device__ int one() { return 1; }\nint two() { return one() + 1; }", "2 * values[i]");
    expect_finding(check_text("03", text), "build-error", "device-code-on-host");
}

Test(spaces, kernel_called_without_a_launch) {
    const char *text = edited(solution_of("03"), "<<<blocks, THREADS_PER_BLOCK>>>", "");
    Checked checked = check_text("03", text);
    expect_finding(checked, "fail", "not-a-launch");
    cr_expect_eq(checked.line, line_of(text, "double_each(device"));
}

Test(spaces, launch_of_a_plain_function) {
    const char *text = edited(solution_of("03"), "static cudaError_t run(",
                              "void plain() {}\nstatic cudaError_t run(");
    expect_finding(
        check_text("03", edited(text, "CHECK(cudaGetLastError());", "plain<<<1, 1>>>();")), "fail",
        "not-a-launch");
}

Test(spaces, host_hands_a_kernel_the_address_of_a_device_variable) {
    const char *text =
        "__device__ float table[4];\n"
        "__global__ void fill(float *values) { values[threadIdx.x] = 1; }\n"
        "int main() { float *values = table; fill<<<1, 4>>>(values); cudaDeviceSynchronize(); }\n";
    expect_finding(explain_text(text), "fail", "kernel-on-host-memory");
    expect_pass(explain_text(
        edited(text, "values = table;", "values; cudaGetSymbolAddress((void **)&values, table);")));
}
