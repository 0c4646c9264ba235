#include "render/heading.h"

#include "render/font.h"
#include "render/paragraph.h"

/* In ems. */
constexpr double TITLE_SIZE = 3;
constexpr double TITLE_BASELINE = 2.4;
constexpr double RULE_OFFSET = 3.8;
constexpr double TITLE_BAND = 4.6;
constexpr double PREMISE_SIZE = 1.15;
constexpr double MAX_PREMISE_WIDTH = 56;
constexpr double MAX_PREMISE_HEIGHT = 14;
constexpr double BOTTOM_SPACE = 0.6;

/* As a fraction of the font size. */
constexpr double LEADING = 1.25;

/* Returns the premise of `heading`, ready to break into lines of similar lengths. The font shrinks
 * if the lines would be higher than MAX_PREMISE_HEIGHT. */
static wr_line_breaker fit_premise(const wr_heading *heading) {
    constexpr int MAX_STEP_COUNT = 40;
    double em = heading->em;
    wr_line_breaker premise = wr_make_line_breaker(
        heading->premise, (warren_font){.size = PREMISE_SIZE * em, .is_italic = true},
        WR_MIN(heading->width, MAX_PREMISE_WIDTH * em));
    size_t line_count = wr_count_lines(premise);
    for (int step = 0; step < MAX_STEP_COUNT &&
                       (double)line_count * LEADING * premise.font.size > MAX_PREMISE_HEIGHT * em;
         step++) {
        premise.font.size *= 0.85;
        line_count = wr_count_lines(premise);
    }
    for (int step = 0; line_count > 1 && step < MAX_STEP_COUNT; step++) {
        wr_line_breaker narrower = premise;
        narrower.width *= 0.96;
        if (wr_count_lines(narrower) > line_count) {
            break;
        }
        premise = narrower;
    }
    return premise;
}

double wr_measure_heading(const wr_heading *heading) {
    if ((!heading->title && !heading->premise) || heading->em == 0) {
        return 0;
    }
    wr_line_breaker premise = fit_premise(heading);
    return ((heading->title ? TITLE_BAND : 0) + BOTTOM_SPACE) * heading->em +
           (double)wr_count_lines(premise) * LEADING * premise.font.size;
}

void wr_draw_diamond(wr_draw_context *context, wr_point center, wr_point radius) {
    wr_point corners[] = {{center.x - radius.x, center.y},
                          {center.x, center.y - radius.y},
                          {center.x + radius.x, center.y},
                          {center.x, center.y + radius.y}};
    wr_draw_ring(context, corners, WR_COUNT_OF(corners));
}

/* Draws a diamond at `center`, with a rule that extends `half_length` to each side. */
static void draw_title_rule(wr_draw_context *context, wr_point center, double half_length,
                            double em) {
    warren_color color = context->theme->lettering;
    wr_set_paint(context, (warren_paint){.fill = color, .stroke = color, .width = 0.06 * em});
    for (int side = -1; side <= 1; side += 2) {
        wr_draw_segment(context, (wr_point){center.x + side * 0.8 * em, center.y},
                        (wr_point){center.x + side * half_length, center.y});
    }
    wr_draw_diamond(context, center, (wr_point){0.4 * em, 0.22 * em});
}

void wr_draw_heading(const wr_heading *heading, wr_draw_context *context, wr_point corner) {
    double em = heading->em;
    wr_point position = {corner.x + heading->width / 2, corner.y};
    if (heading->title) {
        warren_font font = {.size = TITLE_SIZE * em, .is_bold = true, .spacing = 0.015};
        wr_point baseline = {position.x, position.y + TITLE_BASELINE * em};
        wr_draw_fitted_text(context, (warren_text_mark){heading->title, baseline, .font = font},
                            heading->width);
        double half_length = 0.3 * wr_measure_string_width(heading->title, font);
        draw_title_rule(context, (wr_point){position.x, position.y + RULE_OFFSET * em},
                        wr_clamp(half_length, 3 * em, heading->width / 3), em);
        position.y += TITLE_BAND * em;
    }
    wr_line_breaker premise = fit_premise(heading);
    warren_text_mark mark = {.at = {position.x, position.y + premise.font.size},
                             .font = premise.font,
                             .color = context->theme->lettering};
    for (wr_text_line line; wr_break_line(&premise, &line);) {
        wr_draw_text_line(context, mark, line);
        mark.at.y += LEADING * premise.font.size;
    }
}
