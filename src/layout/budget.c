#include "layout/budget.h"

#include "base/limits.h"
#include "base/number.h"
#include "layout/display.h"
#include "recipe/recipe.h"

const char *wr_get_limit_remedy(const wr_element *element) {
    return wr_get_display(element)->splitter
               ? "request a smaller size, fewer pieces or a larger minimum size"
               : "request a smaller size or fewer elements";
}

void wr_report_budget_exhausted(wr_layout *layout, const wr_element *element) {
    wr_report_error(layout->error, WARREN_ERROR_LIMIT, element->style->span,
                    "'%s' exceeds the work budget of %s units; %s, or raise the 'budget' option",
                    element->style->kind.name,
                    wr_format_number((double)layout->recipe->budget).text,
                    wr_get_limit_remedy(element));
}

bool wr_require_budget(wr_layout *layout, const wr_element *element, double units) {
    if (units > (double)WR_MIN(layout->budget.remaining, layout->recipe->budget)) {
        wr_report_budget_exhausted(layout, element);
        return false;
    }
    return true;
}

void wr_grant_headroom(wr_layout *layout, double units) {
    if (layout->recipe->budget == WR_DEFAULT_BUDGET && units > (double)layout->budget_headroom) {
        layout->budget.remaining += (int64_t)units - layout->budget_headroom;
        layout->budget_headroom = (int64_t)units;
    }
}

bool wr_fail_geometry(wr_layout *layout, const wr_element *element) {
    if (wr_budget_is_exhausted(&layout->budget)) {
        wr_report_budget_exhausted(layout, element);
    }
    return false;
}
