/* The configuration of glibc's malloc for a short process. */
#include "command.h"

#if defined(__GLIBC__) && defined(__linux__)

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

constexpr int INITIAL_HEAP_SIZE = 64 << 20;
constexpr int MAX_MMAP_THRESHOLD = 32 << 20;
constexpr int DEFAULT_TOP_PAD = 128 << 10;

/* Page faults would take a quarter of the time of a default dungeon. So the heap starts with a
 * range of huge pages, whose untouched part costs nothing, and it keeps the memory that is freed.
 */
void configure_heap(void) {
    mallopt(M_MMAP_THRESHOLD, MAX_MMAP_THRESHOLD);
    mallopt(M_TRIM_THRESHOLD, 2 * INITIAL_HEAP_SIZE);
    mallopt(M_TOP_PAD, INITIAL_HEAP_SIZE);
    char *start = sbrk(0);
    void *volatile block = malloc(2 * (size_t)DEFAULT_TOP_PAD); /* It makes the heap grow. */
    madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
    free(block);
    mallopt(M_TOP_PAD, DEFAULT_TOP_PAD);
}

#else

void configure_heap(void) {
}

#endif
