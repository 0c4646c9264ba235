/* Fuzzes the loader of saved maps, and the writers on every map that loads. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    warren_error error;
    warren_map *map = fuzz_load_map(bytes, size, &error);
    fuzz_write_map(map, size, &error);
    return 0;
}
