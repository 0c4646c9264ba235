/* Records a drawing as line segments and texts, in cells or map units. */
#include "draw/record.h"

#include "support/test.h"

static wr_point convert_to_map_units(const test_record *record, wr_point point) {
    return wr_scale_point(wr_subtract_points(point, record->origin), 1 / record->scale);
}

static bool record_path(void *user, const warren_path_mark *path) {
    test_record *record = user;
    test_line entry = {.paint = path->paint};
    memcpy(entry.layer, record->layer, sizeof entry.layer);
    size_t point = 0;
    wr_point start = {0, 0};
    for (size_t i = 0; i < path->verb_count; i++) {
        uint8_t verb = path->verbs[i];
        point += verb == WARREN_VERB_CURVE ? 3 : verb != WARREN_VERB_CLOSE;
        wr_point to = verb == WARREN_VERB_CLOSE
                          ? start
                          : convert_to_map_units(record, path->points[point - 1]);
        entry.line = (wr_segment){entry.line.to, to};
        if (verb == WARREN_VERB_MOVE) {
            start = to;
        } else {
            assert_true(WR_PUSH(&record->arena, &record->lines, entry));
        }
    }
    assert_int_equal(point, path->point_count);
    return true;
}

static bool record_text(void *user, const warren_text_mark *text) {
    test_record *record = user;
    test_text entry = {*text};
    entry.mark.at = convert_to_map_units(record, text->at);
    entry.mark.font.size /= record->scale;
    snprintf(entry.text, sizeof entry.text, "%s", text->text);
    memcpy(entry.layer, record->layer, sizeof entry.layer);
    return WR_PUSH(&record->arena, &record->texts, entry);
}

static bool record_layer(void *user, const char *name) {
    test_record *record = user;
    snprintf(record->layer, sizeof record->layer, "%s", name);
    return true;
}

/* Draws `map` for `medium` and records its first page. The caller frees the record's arena. */
test_record test_record_map(const warren_map *map, warren_medium medium,
                            warren_write_options options) {
    warren_drawing *drawing = warren_drawing_create(map, medium, &options, NULL);
    assert_non_null(drawing);
    warren_box bounds = warren_drawing_place(drawing, 0);
    test_record record = {
        wr_make_arena(NULL), {bounds.left, bounds.top}, warren_drawing_sheet(drawing)->scale};
    warren_canvas canvas = {record_path, record_text, NULL, record_layer, NULL, &record};
    assert_true(warren_drawing_play(drawing, 0, NULL, &canvas, NULL));
    warren_drawing_free(drawing);
    return record;
}
