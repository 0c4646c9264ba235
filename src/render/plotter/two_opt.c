/* Move i is the pen-up move from step i - 1 to step i. The move after the last step costs nothing,
 * because the tour may end anywhere. */
#include "render/plotter/two_opt.h"

/* These two bounds keep the time linear. */
constexpr size_t MAX_RANGE_LENGTH = 512;
constexpr int MAX_SWEEP_COUNT = 4;

/* In page units. A smaller gain may be a rounding error. */
constexpr double MIN_GAIN = 1e-6;

static double get_move_length(const wr_tour_step *steps, size_t count, size_t move) {
    return move < count ? wr_get_distance(steps[move - 1].end, steps[move].start) : 0;
}

/* Returns the travel that is saved by reversing the steps from `first` to `end` - 1. */
static double compute_gain(const wr_tour_step *steps, size_t count, size_t first, size_t end) {
    return get_move_length(steps, count, first) + get_move_length(steps, count, end) -
           wr_get_distance(steps[first - 1].end, steps[end - 1].end) -
           (end < count ? wr_get_distance(steps[first].start, steps[end].start) : 0);
}

/* Returns the move whose exchange with `move` saves the most travel, or `move` if none saves any.
 * Only exchanges that give one end of `move` a shorter move are evaluated. */
static size_t find_best_exchange(const wr_tour_step *steps, size_t count, size_t move) {
    wr_point from = steps[move - 1].end, to = steps[move].start;
    double squared_length = wr_get_squared_distance(from, to);
    size_t best = move;
    double best_gain = MIN_GAIN;
    size_t last = WR_MIN(move + MAX_RANGE_LENGTH, count);
    for (size_t other = move > MAX_RANGE_LENGTH ? move - MAX_RANGE_LENGTH : 1; other <= last;
         other++) {
        if (other != move &&
            (other == count ||
             wr_get_squared_distance(from, steps[other - 1].end) < squared_length ||
             wr_get_squared_distance(to, steps[other].start) < squared_length)) {
            double gain = compute_gain(steps, count, WR_MIN(move, other), WR_MAX(move, other));
            if (gain > best_gain) {
                best = other;
                best_gain = gain;
            }
        }
    }
    return best;
}

static wr_tour_step reverse_step(wr_tour_step step) {
    return (wr_tour_step){.start = step.end,
                          .end = step.start,
                          .polyline = step.polyline,
                          .is_reversed = !step.is_reversed};
}

/* Reverses the order and the direction of the steps from `first` to `end` - 1. */
static void reverse_range(wr_tour_step *steps, size_t first, size_t end) {
    while (first < end) {
        wr_tour_step step = reverse_step(steps[--end]);
        steps[end] = reverse_step(steps[first]);
        steps[first++] = step;
    }
}

void wr_shorten_tour(wr_tour_step *steps, size_t count) {
    /* A greedy tour has many short moves and a few long ones, which hold nearly all of the gain. */
    double mean_length = 0;
    for (size_t move = 1; move < count; move++) {
        mean_length += get_move_length(steps, count, move) / (double)count;
    }
    bool has_improved = true;
    for (int sweep = 0; has_improved && sweep < MAX_SWEEP_COUNT; sweep++) {
        has_improved = false;
        for (size_t move = 1; move < count; move++) {
            if (get_move_length(steps, count, move) > mean_length) {
                size_t other = find_best_exchange(steps, count, move);
                reverse_range(steps, WR_MIN(move, other), WR_MAX(move, other));
                has_improved |= other != move;
            }
        }
    }
}
