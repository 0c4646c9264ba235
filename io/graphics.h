/* HarfBuzz, cairo and Pango, each loaded with dlopen on first use. Linking them and their thirty
 * dependencies would take longer at startup than generating and printing a small map. */
#ifndef WR_IO_GRAPHICS_H
#define WR_IO_GRAPHICS_H

#include <hb-ot.h>
#include <hb-subset.h>
#include <pango/pangocairo.h>

#include <warren/base.h>

// clang-format off
#define WR_GLIB_FUNCTIONS(X)                                                                       \
    X(g_free) X(g_unichar_to_utf8) X(g_utf8_make_valid) X(g_utf8_to_utf16)
#define WR_HARFBUZZ_FUNCTIONS(X)                                                                   \
    X(hb_blob_create_from_file) X(hb_blob_destroy) X(hb_blob_get_data) X(hb_blob_get_length)       \
    X(hb_buffer_add_utf8) X(hb_buffer_create) X(hb_buffer_destroy) X(hb_buffer_get_glyph_infos)    \
    X(hb_buffer_get_glyph_positions) X(hb_buffer_guess_segment_properties)                         \
    X(hb_buffer_set_language) X(hb_draw_funcs_create) X(hb_draw_funcs_destroy)                     \
    X(hb_draw_funcs_set_close_path_func) X(hb_draw_funcs_set_cubic_to_func)                        \
    X(hb_draw_funcs_set_line_to_func) X(hb_draw_funcs_set_move_to_func) X(hb_face_create)          \
    X(hb_face_destroy) X(hb_face_reference_blob)                        \
    X(hb_face_reference_table) X(hb_font_create) X(hb_font_get_face) X(hb_font_get_glyph_extents)  \
    X(hb_font_get_glyph_h_advance) X(hb_font_get_glyph_shape) X(hb_font_get_scale)                 \
    X(hb_font_get_synthetic_slant) X(hb_font_make_immutable) X(hb_font_set_scale)                  \
    X(hb_language_from_string) X(hb_ot_metrics_get_position_with_fallback) X(hb_ot_name_get_utf8)  \
    X(hb_set_add) X(hb_shape_full) X(hb_style_get_value)
#define WR_SUBSET_FUNCTIONS(X)                                                                     \
    X(hb_subset_input_create_or_fail) X(hb_subset_input_destroy) X(hb_subset_input_set)            \
    X(hb_subset_input_set_flags) X(hb_subset_or_fail)
#define WR_CAIRO_FUNCTIONS(X)                                                                      \
    X(cairo_create) X(cairo_destroy) X(cairo_fill) X(cairo_font_options_create)                    \
    X(cairo_font_options_destroy) X(cairo_font_options_set_antialias)                              \
    X(cairo_font_options_set_hint_metrics) X(cairo_font_options_set_hint_style)                    \
    X(cairo_get_source) X(cairo_image_surface_create) X(cairo_image_surface_create_for_data)       \
    X(cairo_image_surface_get_data) X(cairo_pattern_set_filter) X(cairo_rectangle) X(cairo_scale)  \
    X(cairo_set_source_surface) X(cairo_status) X(cairo_status_to_string) X(cairo_surface_destroy) \
    X(cairo_surface_flush) X(cairo_surface_mark_dirty) X(cairo_transform) X(cairo_translate)
#define WR_PANGO_FUNCTIONS(X)                                                                      \
    X(g_object_ref) X(g_object_unref) X(pango_attr_letter_spacing_new) X(pango_attr_list_insert)   \
    X(pango_attr_list_new) X(pango_attr_list_unref) X(pango_cairo_context_set_font_options)        \
    X(pango_cairo_font_map_new) X(pango_cairo_show_glyph_string)                                   \
    X(pango_context_set_round_glyph_positions) X(pango_font_description_free)                      \
    X(pango_font_description_from_string) X(pango_font_description_set_absolute_size)              \
    X(pango_font_description_set_style) X(pango_font_description_set_weight)                       \
    X(pango_font_get_glyph_extents) X(pango_font_get_hb_font) X(pango_font_map_create_context)     \
    X(pango_layout_get_line_readonly) X(pango_layout_new) X(pango_layout_set_attributes)           \
    X(pango_layout_set_font_description) X(pango_layout_set_single_paragraph_mode)                 \
    X(pango_layout_set_text)
// clang-format on

/* Pointers to those functions, under their own names. */
typedef struct wr_graphics {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations" /* HarfBuzz 7 renames one. */
#define WR_MEMBER(name) typeof(name) *name; // NOLINT(bugprone-macro-parentheses): a declarator
    WR_GLIB_FUNCTIONS(WR_MEMBER)
    WR_HARFBUZZ_FUNCTIONS(WR_MEMBER)
    WR_SUBSET_FUNCTIONS(WR_MEMBER)
    WR_CAIRO_FUNCTIONS(WR_MEMBER)
    WR_PANGO_FUNCTIONS(WR_MEMBER)
#undef WR_MEMBER
#pragma GCC diagnostic pop
} wr_graphics;

/* The libraries, in the order of their dependencies. */
typedef enum wr_library {
    WR_GLIB,
    WR_HARFBUZZ,
    WR_HARFBUZZ_SUBSET,
    WR_CAIRO,
    WR_PANGO,
    WR_LIBRARY_COUNT
} wr_library;

/* Returns the function table, with the functions of `library` and of those before it, or NULL after
 * setting `*error`. It is thread-safe. */
[[nodiscard]] const wr_graphics *wr_load_graphics(wr_library library, warren_error *error);

/* Returns whether `status` is a success, and sets `*error` if it is not. */
[[nodiscard]] bool wr_check_cairo_status(const wr_graphics *graphics, cairo_status_t status,
                                         warren_error *error);

#endif
