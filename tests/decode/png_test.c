/* Tests the PNG decoder against libpng, in every colour type, bit depth, filter and interlacing. */
#include <png.h>

#include <warren/io.h>

#include "base/data.h"
#include "base/seed.h"
#include "support/test.h"

constexpr int MAX_SIDE = 19;
constexpr int MAX_ROW_SIZE = 8 * MAX_SIDE;

typedef struct png_format {
    int color_type, bit_depth;
} png_format;

static const png_format formats[] = {{0, 1}, {0, 2},  {0, 4},  {0, 8}, {0, 16},
                                     {2, 8}, {2, 16}, {3, 1},  {3, 2}, {3, 4},
                                     {3, 8}, {4, 8},  {4, 16}, {6, 8}, {6, 16}};

static int sample_index(wr_seed *stream, int count) {
    return (int)wr_random_index(wr_advance_seed(stream), (uint32_t)count);
}

static void fill_randomly(void *bytes, size_t size, wr_seed *stream) {
    for (size_t i = 0; i < size; i++) {
        /* Zeros are common, so that some pixels match the colour key. */
        ((uint8_t *)bytes)[i] = sample_index(stream, 2) ? (uint8_t)sample_index(stream, 256) : 0;
    }
}

/* Writes a random image of `format` to `path`, with a gamma chunk that must have no effect. */
static void write_random_png(const char *path, png_format format, wr_seed *stream) {
    static const int filters[] = {PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVG,
                                  PNG_FILTER_PAETH};
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    uint32_t width = 1 + (uint32_t)sample_index(stream, MAX_SIDE);
    uint32_t height = 1 + (uint32_t)sample_index(stream, MAX_SIDE);
    png_set_IHDR(png, info, width, height, format.bit_depth, format.color_type,
                 sample_index(stream, 2), 0, 0);
    png_set_filter(png, 0, filters[sample_index(stream, WR_COUNT_OF(filters))]);
    png_set_gAMA(png, info, 1);
    png_set_compression_buffer_size(png, 64);
    png_color palette[256];
    uint8_t alphas[256];
    fill_randomly(palette, sizeof palette, stream);
    fill_randomly(alphas, sizeof alphas, stream);
    int color_count = format.color_type == PNG_COLOR_TYPE_PALETTE ? 1 << format.bit_depth : 0;
    if (color_count > 0) {
        png_set_PLTE(png, info, palette, color_count);
    }
    if (!(format.color_type & PNG_COLOR_MASK_ALPHA) && sample_index(stream, 2)) {
        png_set_tRNS(png, info, color_count ? alphas : NULL, color_count / 2, &(png_color_16){});
    }
    uint8_t samples[MAX_SIDE][MAX_ROW_SIZE];
    png_bytep rows[MAX_SIDE];
    fill_randomly(samples, sizeof samples, stream);
    for (int y = 0; y < MAX_SIDE; y++) {
        rows[y] = samples[y];
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

/* Asserts that `image` has the pixels that libpng reads from `path`. */
static void assert_matches_libpng(const char *path, const wr_image *image) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot open %s", path);
        return;
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SCALE_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    size_t row_size = 4 * (size_t)image->width;
    assert_int_equal(png_get_rowbytes(png, info), row_size);
    assert_int_equal(png_get_image_height(png, info), image->height);
    for (size_t y = 0; y < image->height; y++) {
        assert_memory_equal(image->pixels + y * row_size, png_get_rows(png, info)[y], row_size);
    }
    png_destroy_read_struct(&png, &info, NULL);
    assert_int_equal(fclose(file), 0);
}

static void test_png_matches_libpng(void **) {
    const char *path = test_create_file("image.png", "");
    warren_file_request request = {.kind = WARREN_FILE_IMAGE, .path = path, .from_caller = true};
    warren_loader loader = warren_io_loader(NULL);
    wr_seed stream = 1;
    for (long i = 0; i < test_scale_iterations(900); i++) {
        write_random_png(path, formats[(size_t)i % WR_COUNT_OF(formats)], &stream);
        warren_data *data = warren_data_create(path, NULL);
        warren_error error;
        if (!loader.load(loader.user, &request, data, &error)) {
            fail_msg("image %ld: %s", i, error.message);
        }
        assert_matches_libpng(path, wr_data_get_root(data, &error)->image);
        warren_data_free(data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_png_matches_libpng)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
