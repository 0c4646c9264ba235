/* Prints tests/portable/golden.txt: a hash of each case, and the small levels as text. If an
 * argument is given, fails unless it equals the decimal point of the current locale. */
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "../cases.h"

static bool write_to_file(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static bool print_case(const map_case *test_case, warren_error *error) {
    warren_recipe *recipe = compile_case(test_case, NULL, error);
    warren_map *map = recipe ? warren_generate(recipe, "golden", error) : NULL;
    uint64_t hash = 0;
    bool ok = map && hash_map(map, &hash, error) && hash_pixels(map, &hash, error);
    printf("%08lx%08lx %s", (unsigned long)(hash >> 32), (unsigned long)(hash & 0xffffffff),
           test_case->recipe);
    for (const warren_setting *setting = test_case->settings; setting->name; setting++) {
        printf(" --%s %s", setting->name, setting->value);
    }
    putchar('\n');
    if (ok && warren_map_level_count(map) == 1 && warren_map_bounds(map).right < 50) {
        ok = warren_write(map, "text", NULL, (warren_sink){write_to_file, stdout}, error);
    }
    warren_map_free(map);
    warren_recipe_free(recipe);
    return ok;
}

int main(int argc, char **argv) {
    setlocale(LC_ALL, "");
    if (argc > 1 && strcmp(localeconv()->decimal_point, argv[1]) != 0) {
        fprintf(stderr, "the locale's decimal point is not '%s'\n", argv[1]);
        return 1;
    }
    int status = 0;
    for (size_t i = 0; get_map_case(i); i++) {
        warren_error error;
        char text[WARREN_ERROR_TEXT_SIZE];
        if (!print_case(get_map_case(i), &error)) {
            fputs(warren_error_format(&error, text), stderr);
            status = 1;
        }
    }
    return status;
}
