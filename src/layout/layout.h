/* The interface of the layout stage to the kinds of map. The stage turns a recipe into a region
 * tree: each element gets a region, and the element's display determines what happens in it. A
 * splitter divides the region, and the display of a kind of map runs that kind's generator. */
#ifndef WR_LAYOUT_LAYOUT_H
#define WR_LAYOUT_LAYOUT_H

#include "layout/budget.h"
#include "layout/context.h"
#include "layout/display.h"
#include "layout/regions.h"
#include "layout/traversal.h"

#endif
