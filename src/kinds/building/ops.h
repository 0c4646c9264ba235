/* Buildings: maps of levels in which each level is a floor. */
#ifndef WR_KINDS_BUILDING_OPS_H
#define WR_KINDS_BUILDING_OPS_H

#include "kinds/level/ops.h"

extern const wr_map_kind_ops wr_building_plan_ops;

#endif
