#include "graphics.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "error.h"

#ifdef __APPLE__
#define LIBRARY_NAME(name, version) "lib" name "." version ".dylib"
#else
#define LIBRARY_NAME(name, version) "lib" name ".so." version
#endif

typedef struct function_row {
    const char *name; /* NULL in the last row. */
    void *slot;
} function_row;

#define ROW(name) {#name, &functions.name},

static wr_graphics functions;

static const struct {
    const char *name;
    const function_row *rows;
} libraries[WR_LIBRARY_COUNT] = {
    [WR_GLIB] = {LIBRARY_NAME("glib-2.0", "0"), (const function_row[]){WR_GLIB_FUNCTIONS(ROW){}}},
    [WR_HARFBUZZ] = {LIBRARY_NAME("harfbuzz", "0"),
                     (const function_row[]){WR_HARFBUZZ_FUNCTIONS(ROW){}}},
    [WR_HARFBUZZ_SUBSET] = {LIBRARY_NAME("harfbuzz-subset", "0"),
                            (const function_row[]){WR_SUBSET_FUNCTIONS(ROW){}}},
    [WR_CAIRO] = {LIBRARY_NAME("cairo", "2"), (const function_row[]){WR_CAIRO_FUNCTIONS(ROW){}}},
    [WR_PANGO] = {LIBRARY_NAME("pangocairo-1.0", "0"),
                  (const function_row[]){WR_PANGO_FUNCTIONS(ROW){}}},
};

/* Opens the library at `index` and fills the slots of its rows. */
[[nodiscard]] static bool load_library(size_t index, warren_error *error) {
    void *library = dlopen(libraries[index].name, RTLD_LAZY);
    for (const function_row *row = libraries[index].rows; row->name; row++) {
        void *address = library ? dlsym(library, row->name) : NULL;
        if (!address) {
            return wr_io_fail(error, WARREN_ERROR_OUTPUT, "",
                              "PNG and PDF need HarfBuzz, Pango and cairo: %s", dlerror());
        }
        memcpy(row->slot, &address, sizeof address);
    }
    return true;
}

const wr_graphics *wr_load_graphics(wr_library library, warren_error *error) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static size_t loaded_count;
    pthread_mutex_lock(&mutex);
    while (loaded_count <= library && load_library(loaded_count, error)) {
        loaded_count++;
    }
    bool is_loaded = loaded_count > library;
    pthread_mutex_unlock(&mutex);
    return is_loaded ? &functions : NULL;
}

bool wr_check_cairo_status(const wr_graphics *graphics, cairo_status_t status,
                           warren_error *error) {
    warren_status kind =
        status == CAIRO_STATUS_NO_MEMORY ? WARREN_ERROR_MEMORY : WARREN_ERROR_OUTPUT;
    return status == CAIRO_STATUS_SUCCESS ||
           wr_io_fail(error, kind, "", "%s", graphics->cairo_status_to_string(status));
}

#ifdef WR_CHECKED
/* Fontconfig keeps its caches for the life of the process, and points into them with offsets, which
 * LeakSanitizer cannot follow. */
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer looks for these names
WARREN_API const char *__lsan_default_suppressions(void);
WARREN_API const char *__lsan_default_options(void);

const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
// NOLINTEND(bugprone-reserved-identifier)
#endif
