// Hello world with no synchronisation before main returns.
#include "managed.h"

__global__ void kernel() {
    printf("hello from thread %d\n", threadIdx.x);
}

int main() {
    kernel<<<1, 2>>>();
    printf("host done\n");
}
