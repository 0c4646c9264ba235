#include "split/padding.h"

#include "geometry/cells.h"
#include "geometry/inset.h"

bool wr_pad_shape(const wr_workspace *workspace, const wr_shape *shape, double padding,
                  bool on_lattice, wr_shape *padded) {
    if (!on_lattice) {
        return wr_inset_shape(workspace, shape, padding, padded);
    }
    return wr_inset_cells(workspace, shape, (int32_t)(padding + 0.5), padded) &&
           wr_find_largest_cell_component(workspace, padded, padded);
}
