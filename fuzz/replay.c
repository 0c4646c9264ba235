/* Replaces libFuzzer's driver in the tests: runs a fuzzer once on each file named on the command
 * line. */
#include <stdio.h>

#include "fuzz.h"

int main(int argument_count, char **paths) {
    static uint8_t bytes[1 << 20];
    for (int i = 1; i < argument_count; i++) {
        FILE *file = fopen(paths[i], "rb");
        if (!file) {
            perror(paths[i]);
            return 1;
        }
        size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        fprintf(stderr, "%s\n", paths[i]);
        LLVMFuzzerTestOneInput(bytes, size);
    }
    return argument_count > 1 ? 0 : 1;
}
