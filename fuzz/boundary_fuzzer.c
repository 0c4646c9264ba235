/* Fuzzes the boundary file of a partition. The input's size selects the splitter. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const splitters[] = {"bsp-tree", "slice", "bent",    "growth",
                                            "whirl",    "grid",  "offgrid", "voronoi"};
    fuzz_run_with_file("partition", "boundary", splitters[size % 8], bytes, size);
    return 0;
}
