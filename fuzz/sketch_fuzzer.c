/* Fuzzes the sketch file of a level. The input's size selects the recipe and the splitter. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const recipes[] = {"dungeon", "undercity", "maze", "dungeon"};
    fuzz_run_with_file(recipes[size % 4], "from", size % 8 < 4 ? "bsp-tree" : "growth", bytes,
                       size);
    return 0;
}
