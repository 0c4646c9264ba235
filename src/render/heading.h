/* The top of a page: the title, an ornamental rule and the premise. Lengths are in page units. */
#ifndef WR_RENDER_HEADING_H
#define WR_RENDER_HEADING_H

#include "render/draw_context.h"

typedef struct wr_heading {
    const char *title, *premise; /* Each may be NULL. */
    double em;                   /* The base font size. */
    double width;
} wr_heading;

/* Returns the height of `heading`, with the space below it. It is 0 if there is no text. */
double wr_measure_heading(const wr_heading *heading);

/* Draws `heading` with its top left at `corner`. */
void wr_draw_heading(const wr_heading *heading, wr_draw_context *context, wr_point corner);

/* Draws a diamond at `center`, `radius` wide to each side, with the current paint. */
void wr_draw_diamond(wr_draw_context *context, wr_point center, wr_point radius);

#endif
