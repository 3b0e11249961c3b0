// libFuzzer's way in. The first byte chooses the target.
#include "process/child.h"
#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *folder;
    if (!folder) folder = make_scratch_folder();
    if (size && *data % 2) rewrite_anything(data + 1, size - 1);
    else if (size) diagnose_anything(folder, data + 1, size - 1);
    return 0;
}
