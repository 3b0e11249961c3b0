// gcc checks the alignment of a struct that is copied whole, such as a float4, and clang does not.
// This adds that check to clang's intermediate code, where each copy states its alignment.
#pragma once

const char *check_aligned_copies(const char *llvm_code);
