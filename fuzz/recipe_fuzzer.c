/* Fuzzes the source text of a recipe. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_run_recipe((const char *)bytes, size, size);
    return 0;
}
