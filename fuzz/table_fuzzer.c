/* Fuzzes the data file of a treemap. The input's size selects the tiling. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const tilings[] = {"squarify", "binary", "slice-dice", "slice"};
    fuzz_run_with_file("treemap", "data", tilings[size % 4], bytes, size);
    return 0;
}
