/* Draws one page of a PDF, independently of the others and of the file. */
#ifndef WR_IO_PDF_PAGE_H
#define WR_IO_PDF_PAGE_H

#include <warren/drawing.h>

#include "deflate.h"

/* A page's operators, and the resources that they name. */
typedef struct wr_pdf_page {
    wr_byte_buffer content;           /* A zlib stream. */
    wr_byte_buffer fonts;             /* An array of wr_pdf_font: /F0, /F1 and so on. */
    bool uses_opacity[UINT8_MAX + 1]; /* The graphics states /A0 to /A255. */
} wr_pdf_page;

/* Draws the page at `index` of `drawing` into the zero-initialized `*page`, which wr_free_pdf_page
 * must free even after a failure. It is thread-safe, and does not call the map's allocator. */
[[nodiscard]] bool wr_draw_pdf_page(const warren_drawing *drawing, size_t index,
                                    wr_deflater *deflater, wr_pdf_page *page, warren_error *error);

/* Frees the content and the resources of `page`. */
void wr_free_pdf_page(wr_pdf_page *page);

#endif
