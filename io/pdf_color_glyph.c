#include "pdf_color_glyph.h"

#include <stdlib.h>

#include "fallback_fonts.h"
#include "pdf_syntax.h"

/* Writes `channel_count` channels of `image`, from `first_channel`, as an image object with the
 * entries already in `file->body`. Returns its number. */
static size_t write_image_channels(wr_pdf_file *file, const warren_image *image,
                                   size_t first_channel, size_t channel_count) {
    wr_byte_buffer samples = {};
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        wr_append_bytes(&samples, image->pixels + 4 * i + first_channel, channel_count);
    }
    wr_append_format(&file->body,
                     "/Type/XObject/Subtype/Image/Width %u/Height %u/ColorSpace/%s"
                     "/BitsPerComponent 8/Interpolate true",
                     image->width, image->height, channel_count == 1 ? "DeviceGray" : "DeviceRGB");
    return wr_compress_pdf_stream(file, &samples);
}

bool wr_write_pdf_color_glyph(wr_pdf_file *file, const wr_face *face, uint32_t id, size_t *number,
                              warren_error *error) {
    wr_glyph_image rendered;
    bool ok = wr_render_color_glyph(face, id, &rendered, error);
    warren_box box = rendered.box;
    wr_byte_buffer content = {};
    if (ok && rendered.image.pixels) {
        size_t mask = write_image_channels(file, &rendered.image, 3, 1);
        wr_append_format(&file->body, "/SMask %zu 0 R", mask);
        size_t image = write_image_channels(file, &rendered.image, 0, 3);
        wr_append_format(&file->body, "/Resources<</XObject<</I %zu 0 R>>>>", image);
        WR_APPEND_PDF_NUMBERS(&content, "cm/I Do\n", box.right - box.left, 0, 0,
                              box.bottom - box.top, box.left, -box.bottom);
    }
    free((void *)rendered.image.pixels);
    wr_append_text(&file->body, "/Type/XObject/Subtype/Form/BBox[");
    WR_APPEND_PDF_NUMBERS(&file->body, "]", box.left, -box.bottom, box.right, -box.top);
    *number = wr_compress_pdf_stream(file, &content);
    return ok;
}
