#include "maze/lattices.h"

#include <png.h>

const char test_nested_maze_recipe[] =
    ":root { --size: 9x7; --split: none; --algorithm: auto; --loops: 0; --boundary: none;"
    "        --mask: none; --exits: yes; --solution: no; }"
    "maze { size: var(--size); cells: districts; body: walls; algorithm: var(--algorithm);"
    "       loops: var(--loops); boundary: var(--boundary); mask: var(--mask);"
    "       exits: var(--exits); solution: var(--solution); }"
    "walls { display: var(--split); }"
    "districts { display: slice; leaf-count: 4; body: bricks, pebbles; }"
    "bricks { display: offgrid; max-area: 1.6; min-width: 0.6; min-height: 0.6; }"
    "pebbles { display: voronoi; max-area: 1.4; min-width: 0.6; min-height: 0.6; }";

const char *test_get_lattice_name(size_t index) {
    static const char *const regular_names[] = {"square", "hex", "triangle", "polar"};
    if (index < WR_COUNT_OF(regular_names)) {
        return regular_names[index];
    }
    index -= WR_COUNT_OF(regular_names);
    const char *splitter = test_get_splitter_name(index);
    return splitter || !test_get_splitter_name(index - 1) ? splitter : "nested";
}

warren_map *test_generate_maze(const char *lattice, long seed, const char *settings, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments);
    vsnprintf(text, sizeof text, settings, arguments);
    va_end(arguments);
    return strcmp(lattice, "nested") == 0
               ? test_compile_and_generate(test_nested_maze_recipe, seed, "%s", text)
               : test_compile_and_generate("maze", seed, "lattice=%s %s", lattice, text);
}

const char *test_create_mask(const char *name, const char *const *rows, size_t scale) {
    size_t width = strlen(rows[0]) * scale, height = 0;
    while (rows[height / scale]) {
        height += scale;
    }
    uint8_t (*pixels)[2] = calloc(width * height + 1, sizeof *pixels);
    assert_non_null(pixels);
    for (size_t i = 0; i < width * height; i++) {
        char symbol = rows[i / width / scale][i % width / scale];
        pixels[i][0] = symbol == ' ' ? 255 : 0;
        pixels[i][1] = symbol == '.' ? 0 : 255;
    }
    const char *path = test_create_file(name, "");
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)width,
                       .height = (uint32_t)height,
                       .format = PNG_FORMAT_GA};
    assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
    free(pixels);
    return path;
}
