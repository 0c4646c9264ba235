/* Writes a drawing as a PDF. Each page is drawn and compressed as a job of its own, and the fonts
 * follow the last. The file has no date, so each run gives the same bytes. */
#include <string.h>

#include "encode.h"
#include "error.h"
#include "jobs.h"
#include "pdf_color_glyph.h"
#include "pdf_embed.h"
#include "pdf_page.h"
#include "pdf_syntax.h"

typedef struct pdf_document {
    const warren_drawing *drawing;
    wr_pdf_file file;
    size_t page_tree;               /* The object number of the pages' parent. */
    wr_byte_buffer page_references; /* The elements of its array of children. */
    wr_byte_buffer fonts;           /* An array of wr_pdf_font. */
} pdf_document;

/* The job that draws the page at `index`. */
static bool draw_page(const void *user, size_t index, void *deflater, void *page,
                      warren_error *error) {
    return wr_draw_pdf_page(((const pdf_document *)user)->drawing, index, deflater, page, error);
}

/* Writes the forms that the colour glyphs of `page_font` need and `font` lacks. Appends their
 * resource entries to `forms`; `index` is that of `page_font` on its page. */
[[nodiscard]] static bool write_color_glyphs(wr_pdf_file *file, wr_pdf_font *font,
                                             const wr_pdf_font *page_font, size_t index,
                                             wr_byte_buffer *forms, warren_error *error) {
    for (size_t i = 0; i < WR_ITEM_COUNT(page_font->glyphs, wr_pdf_glyph); i++) {
        wr_pdf_glyph *glyph =
            wr_add_pdf_glyph(font, WR_ITEMS(page_font->glyphs, wr_pdf_glyph)[i].id);
        if (!glyph) {
            return wr_io_out_of_memory(error);
        }
        if (!glyph->form_number &&
            !wr_write_pdf_color_glyph(file, font->face, glyph->id, &glyph->form_number, error)) {
            return false;
        }
        wr_append_format(forms, "/G%zu_%u %zu 0 R", index, glyph->id, glyph->form_number);
    }
    return true;
}

/* Merges the fonts of `page` into the document's, and appends their entries of its resource
 * dictionary to `resources`. */
[[nodiscard]] static bool add_fonts(pdf_document *document, const wr_pdf_page *page,
                                    wr_byte_buffer *resources, warren_error *error) {
    wr_byte_buffer forms = {};
    bool ok = true;
    wr_append_text(resources, "/Font<<");
    for (size_t i = 0; ok && i < WR_ITEM_COUNT(page->fonts, wr_pdf_font); i++) {
        const wr_pdf_font *page_font = WR_ITEMS(page->fonts, wr_pdf_font) + i;
        wr_pdf_font *font = wr_merge_pdf_font(&document->fonts, page_font);
        if (!font) {
            ok = wr_io_out_of_memory(error);
            break;
        }
        if (!font->object_number) {
            font->object_number = wr_reserve_pdf_object(&document->file);
        }
        wr_append_format(resources, "/F%zu %zu 0 R", i, font->object_number);
        ok = !font->face->has_color ||
             write_color_glyphs(&document->file, font, page_font, i, &forms, error);
    }
    wr_append_text(resources, ">>/XObject<<");
    wr_append_buffer(resources, &forms);
    wr_append_text(resources, ">>");
    wr_free_byte_buffer(&forms);
    return ok;
}

/* Appends to `resources` the graphics states that `page` names. */
static void append_graphics_states(wr_byte_buffer *resources, const wr_pdf_page *page) {
    wr_append_text(resources, "/ExtGState<<");
    for (unsigned opacity = 0; opacity <= UINT8_MAX; opacity++) {
        if (page->uses_opacity[opacity]) {
            wr_append_format(resources, "/A%u<</ca ", opacity);
            WR_APPEND_PDF_NUMBERS(resources, "/CA ", opacity / 255.0);
            WR_APPEND_PDF_NUMBERS(resources, ">>", opacity / 255.0);
        }
    }
    wr_append_text(resources, ">>");
}

/* Writes the objects of a drawn page. */
static bool write_page(void *user, size_t, void *result, warren_error *error) {
    pdf_document *document = user;
    const wr_pdf_page *page = result;
    const warren_sheet *sheet = warren_drawing_sheet(document->drawing);
    wr_pdf_file *file = &document->file;
    wr_byte_buffer resources = {};
    bool ok = add_fonts(document, page, &resources, error);
    append_graphics_states(&resources, page);
    size_t content = wr_write_pdf_stream(file, &page->content);
    wr_append_format(&file->body, "/Type/Page/Parent %zu 0 R/Contents %zu 0 R/MediaBox[",
                     document->page_tree, content);
    WR_APPEND_PDF_NUMBERS(&file->body, "]/Resources<<", 0, 0, sheet->width, sheet->height);
    wr_append_buffer(&file->body, &resources);
    wr_free_byte_buffer(&resources);
    wr_append_text(&file->body, ">>");
    size_t number = wr_reserve_pdf_object(file);
    wr_write_pdf_dictionary(file, number);
    wr_append_format(&document->page_references, "%zu 0 R\n", number);
    return ok && wr_check_pdf_file(file, error);
}

static void free_page(void *page) {
    wr_free_pdf_page(page);
}

/* Writes the page tree, the catalog, the title and the trailer. */
[[nodiscard]] static bool end_document(pdf_document *document, warren_error *error) {
    const wr_graphics *graphics = wr_load_graphics(WR_GLIB, error);
    if (!graphics) {
        return false;
    }
    const warren_sheet *sheet = warren_drawing_sheet(document->drawing);
    wr_pdf_file *file = &document->file;
    wr_append_format(&file->body, "/Type/Pages/Count %zu/Kids[", sheet->page_count);
    wr_append_buffer(&file->body, &document->page_references);
    wr_append_text(&file->body, "]");
    wr_write_pdf_dictionary(file, document->page_tree);

    size_t catalog = wr_reserve_pdf_object(file), info = wr_reserve_pdf_object(file);
    wr_append_format(&file->body, "/Type/Catalog/Pages %zu 0 R", document->page_tree);
    wr_write_pdf_dictionary(file, catalog);
    if (sheet->title) {
        char *title = graphics->g_utf8_make_valid(sheet->title, -1);
        wr_append_text(&file->body, "/Title<FEFF");
        wr_append_pdf_utf16(&file->body, graphics, title, strlen(title));
        wr_append_text(&file->body, ">");
        graphics->g_free(title);
    }
    wr_append_text(&file->body, "/Creator(Warren)");
    wr_write_pdf_dictionary(file, info);
    wr_end_pdf_file(file, catalog, info);
    return wr_check_pdf_file(file, error);
}

bool wr_io_write_drawing_pdf(const warren_drawing *drawing, const warren_task_runner *runner,
                             warren_sink sink, warren_error *error) {
    pdf_document document = {drawing};
    wr_begin_pdf_file(&document.file, sink);
    document.page_tree = wr_reserve_pdf_object(&document.file);
    wr_jobs jobs = {.count = warren_drawing_sheet(drawing)->page_count,
                    .scratch_size = sizeof(wr_deflater),
                    .result_size = sizeof(wr_pdf_page),
                    .run = draw_page,
                    .commit = write_page,
                    .free_result = free_page,
                    .user = &document};
    bool ok = wr_run_jobs(&jobs, runner, error);
    for (size_t i = 0; ok && i < WR_ITEM_COUNT(document.fonts, wr_pdf_font); i++) {
        ok = wr_embed_pdf_font(&document.file, WR_ITEMS(document.fonts, wr_pdf_font) + i, error);
    }
    ok = ok && end_document(&document, error);
    wr_free_pdf_fonts(&document.fonts);
    wr_free_byte_buffer(&document.page_references);
    wr_free_pdf_file(&document.file);
    return ok;
}

bool wr_io_write_pdf(const warren_map *map, const warren_write_options *options, warren_sink sink,
                     warren_error *error) {
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_PAPER, options, error);
    bool ok = drawing && wr_io_write_drawing_pdf(drawing, &options->task_runner, sink, error);
    warren_drawing_free(drawing);
    return ok;
}
