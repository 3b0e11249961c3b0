// Verdicts that must be the same under every compiler: on programs that were run on a GPU, on what
// nvcc refuses, and on memory that nothing has set.
#include "tests/support.h"
#include <criterion/parameterized.h>
#include <stdio.h>

SUITE(verdicts);

#define FOLDER "checker/tests/gpu-programs"

typedef struct {
    char name[64], expected[8], cause[64];
} Row;

ParameterizedTestParameters(verdicts, model_is_true_to_the_gpu) {
    LIST_OF(Row) rows = {0};
    Strings lines = split_lines(project_file(FOLDER "/index.tsv"));
    for (size_t i = 1; i < lines.count; i++) {
        Row *row = APPEND(&rows, (Row){0});
        if (sscanf(lines.items[i], "%63s %7s %63s", row->name, row->expected, row->cause) != 3)
            fatal("cannot read line %zu of index.tsv", i + 1);
    }
    return cr_make_param_array(Row, rows.items, rows.count);
}

ParameterizedTest(Row *row, verdicts, model_is_true_to_the_gpu) {
    Checked checked = reported(format("pitchcheck explain --report \"$REPORT\" \"$COURSE\"/" FOLDER
                                      "/%s.cu >printed",
                                      row->name));
    if (equal(row->expected, "fail")) expect_finding(checked, "fail", row->cause);
    else expect_pass(checked);
    if (!equal(row->cause, "none"))
        EXPECT_HAS(project_file(scratch_path("report.json")), row->cause);
    if (equal(row->expected, "same"))
        cr_expect_str_eq(project_file(scratch_path("printed")),
                         project_file(format(FOLDER "/%s.txt", row->name)));
}

static Checked explain_kernel(const char *top, const char *body) {
    return explain_text(
        format("%s\n__global__ void kernel(float *p, int n) {\n%s\n}\n"
               "int main() { float *p; cudaMalloc(&p, 512); cudaMemset(p, 0, 512);\n"
               "kernel<<<1, 1>>>(p, 4); return cudaFree(p); }\n",
               top, body));
}

Test(verdicts, what_nvcc_refuses_does_not_compile) {
    static const char *const REFUSED[][3] = {
        {"", "float local[n]; local[0] = 1; *p = local[0];", "must be a constant"},
        {"", "memmove(p, p + 1, 8);", "memmove"},
        {"", "__shared__ int count = 0; *p = count;", "initial value"},
        {"__device__ float more(int n) { __shared__ float b[6145]; return b[n] = 1; }",
         "__shared__ float a[6144]; *p = a[n] = more(n);", "49156 bytes"},
        {"__constant__ float a[16000], b[385];", "*p = a[n] + b[n];", "65540 bytes"},
        {"struct Big { float v[8200]; }; __global__ void big(Big b, float *p) { *p = b.v[0]; }", "",
         "32764"},
        {"", "*p = tex2D<float3>(0, 0, 0).x;", "never 3"},
        {"struct S { __global__ static void member() {} };", "", "member"},
        {"struct S { float v; S(float x) : v(x) {} };", "*p = S(1).v;", "only on the host"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++) {
        Checked checked = explain_kernel(REFUSED[i][0], REFUSED[i][1]);
        cr_expect_str_eq(checked.verdict, "build-error", "%s", checked.output);
        EXPECT_HAS(checked.message, REFUSED[i][2]);
    }
    const char *text =
        edited(solution_of("03"), "__global__ void double_each(float *values, size_t count)",
               "template <class F> __global__ void double_each(float *values, size_t count, F)");
    expect_finding(check_text("03", edited(text, "(device, count);", "(device, count, [] {});")),
                   "build-error", "compile-error");
}

Test(verdicts, every_way_to_declare_a_variable_works) {
    expect_pass(explain_kernel(
        "namespace a { extern __device__ int x; __device__ int x = 1, *to_x = &x, y[2][2] = {{1, "
        "2}}; }\n"
        "namespace b { static __constant__ float x[2] = {1, 2}; __device__ constexpr int N = 4; }\n"
        "extern \"C\" { __managed__ __device__ int count; }\n"
        "__device__ int one() { return 1; } __device__ int (*const table[1])() = {one};\n"
        "template <class T> __device__ T unit = 1;\n"
        "#define KERNEL(name) __global__ void name() {\nKERNEL(made_by_a_macro) }",
        "__shared__ struct { int a, b; } pair; static __shared__ volatile float one, "
        "tile[b::N][4];\n"
        "pair.a = 1; one = 1; tile[0][0] = 1; count = 1;\n"
        "if (*a::to_x + a::y[0][1] + b::x[1] + table[0]() + unit<int> + pair.a + one + tile[0][0] "
        "+ count != 11)\n"
        "    __trap();"));
}

Test(verdicts, a_declaration_that_differs_by_side_is_unsupported) {
    const char *top = "#ifdef __CUDA_ARCH__\nconst int N = 1;\n#else\nconst int N = 2;\n#endif";
    expect_finding(explain_kernel(top, "*p = N;"), "unsupported", "");
}

Test(verdicts, a_misaligned_vector_is_seen_however_it_is_copied) {
    static const char *const COPIES[] = {"*(float4 *)(p + 1) = make_float4(1, 2, 3, 4);",
                                         "float4 v = *(float4 *)(p + 2); *p = v.x;",
                                         "*(float2 *)p = *(float2 *)(p + 3);"};
    for (size_t i = 0; i < COUNT_OF(COPIES); i++)
        expect_finding(explain_kernel("", COPIES[i]), "fail", "misaligned-access");
    expect_pass(
        explain_kernel("", "*(float3 *)(p + 1) = *(float3 *)(p + 5); memcpy(p + 9, p + 1, 16);"));
}

Test(verdicts, a_variable_that_is_never_set_is_never_zero_by_luck) {
    expect_finding(check_text("13", edited(solution_of("13"), "parms = {};", "parms;")), "fail",
                   "params-not-zeroed");
    cr_expect_str_eq(
        check_text("06", edited(solution_of("06"), "float sum = 0;", "float sum;")).verdict,
        "fail");
}

Test(verdicts, static_and_dynamic_shared_memory_share_one_limit) {
    const char *text = "__global__ void kernel() { __shared__ float tile[8192]; tile[0] = 1; }\n"
                       "int main() { kernel<<<1, 1, 16384>>>(); return cudaDeviceSynchronize(); }";
    expect_pass(explain_text(text));
    expect_finding(explain_text(edited(text, "16384", "16385")), "fail", "block-too-large");
}

Test(verdicts, a_kernel_may_not_read_the_hosts_constants) {
    const char *text =
        "const char table[16] = {1};\n"
        "__global__ void kernel(const char *from, char *to) { *to = from[1]; }\n"
        "int main() { char *to; cudaMalloc(&to, 1); kernel<<<1, 1>>>(table, to); cudaFree(to); }";
    expect_finding(explain_text(text), "fail", "kernel-on-host-memory");
    expect_finding(explain_text(edited(text, "(table,", "(\"text\",")), "fail",
                   "kernel-on-host-memory");
}

Test(verdicts, a_kernel_may_call_a_virtual_function) {
    expect_pass(explain_kernel("struct Base { __device__ virtual int one() { return 1; } };",
                               "Base *made = new Base; *p = made->one(); delete made;"));
}

Test(verdicts, a_function_pointer_from_the_device_may_be_called) {
    expect_pass(explain_text(
        "__device__ int one() { return 1; } typedef int (*Function)(); __device__ Function kept = "
        "one;\n"
        "__global__ void kernel(Function function) { if (function() != 1) __trap(); }\n"
        "int main() { Function function; cudaMemcpyFromSymbol(&function, kept, sizeof function);\n"
        "kernel<<<1, 1>>>(function); return cudaDeviceSynchronize(); }"));
}
