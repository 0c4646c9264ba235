/* Tests the PNG encoder at every bit depth by decoding its output with libpng. */
#include <png.h>

#include "../../io/encode.h"
#include "base/seed.h"
#include "support/test.h"

/* Asserts that an image of random pixels from `colors` colours decodes to the same pixels. */
static void check_round_trip(uint32_t width, uint32_t height, uint32_t colors, bool is_opaque) {
    size_t size = (size_t)width * height * 4;
    uint8_t *pixels = malloc(size), *decoded = malloc(size);
    assert_true(pixels && decoded);
    wr_seed seed = colors;
    for (size_t offset = 0; offset < size; offset += 4) {
        wr_seed color = wr_mix_bits(1 + wr_random_index(wr_advance_seed(&seed), colors));
        memcpy(pixels + offset, &color, 4);
        pixels[offset + 3] = is_opaque ? 0xff : pixels[offset + 3];
    }
    test_buffer file = {0};
    warren_error error;
    assert_true(wr_io_write_image_png(&(warren_image){pixels, width, height},
                                      test_make_buffer_sink(&file), &error));
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, file.bytes, file.size));
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, NULL, decoded, 0, NULL));
    assert_memory_equal(decoded, pixels, size);
    free(file.bytes);
    free(pixels);
    free(decoded);
}

static void test_png_round_trip_at_every_depth_and_width(void **) {
    const uint32_t color_counts[] = {1, 2, 4, 16, 200};
    for (size_t i = 0; i < WR_COUNT_OF(color_counts); i++) {
        for (uint32_t width = 1; width <= 17; width++) {
            check_round_trip(width, 1, color_counts[i], true);
            check_round_trip(width, 40, color_counts[i], false);
        }
    }
}

static void test_png_round_trip_across_batches_and_chunks(void **) {
    check_round_trip(501, 400, 100000, true);
    check_round_trip(501, 400, 100000, false);
    check_round_trip(70000, 2, 100000, false);
}

/* ISA-L would hash its own address, from bit 16 up, into a table of a few hundred slots for an
 * image this small. Each allocated block moves the next compressor to another address. */
static void test_png_bytes_are_independent_of_addresses(void **) {
    constexpr uint32_t SIDE = 20;
    constexpr size_t RUN_COUNT = 1500;
    constexpr size_t BLOCK_SIZE = 9 << 16;
    uint8_t pixels[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(i / 4 % 19);
    }
    static void *blocks[RUN_COUNT];
    test_buffer first = {0};
    for (size_t run = 0; run < RUN_COUNT; run++) {
        test_buffer file = {0};
        blocks[run] = malloc(BLOCK_SIZE);
        assert_true(wr_io_write_image_png(&(warren_image){pixels, SIDE, SIDE},
                                          test_make_buffer_sink(run == 0 ? &first : &file), NULL));
        assert_true(run == 0 ||
                    (file.size == first.size && !memcmp(file.bytes, first.bytes, file.size)));
        free(file.bytes);
    }
    for (size_t run = 0; run < RUN_COUNT; run++) {
        free(blocks[run]);
    }
    free(first.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_png_round_trip_at_every_depth_and_width),
        cmocka_unit_test(test_png_round_trip_across_batches_and_chunks),
        cmocka_unit_test(test_png_bytes_are_independent_of_addresses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
