#include "base/path_data.h"

#include <string.h>

#include "base/math.h"
#include "base/number.h"
#include "base/text.h"

static constexpr double MAX_MAGNITUDE = 1e6;

/* Radii and chords below this length are treated as zero. */
static constexpr double MIN_ARC_LENGTH = 1e-6;

static constexpr int MAX_ARGUMENT_COUNT = 7;

typedef struct path_parser {
    const char *text;
    size_t length, offset;
    wr_arena *arena;
    wr_path_commands *commands;
    wr_path_error *error;
    warren_point current, subpath_start;
    warren_point last_control; /* Of the previous command, if that was a curve. */
    char previous_letter;      /* In lower case; 0 at the start. */
} path_parser;

/* Records that `expected` is missing at the current offset. Returns false. */
static bool fail_expecting(path_parser *parser, const char *expected) {
    *parser->error = (wr_path_error){expected, parser->offset};
    return false;
}

/* Skips white space and commas, and returns the next character. */
static char skip_separators(path_parser *parser) {
    while (parser->offset < parser->length && strchr(" \t\r\n,", parser->text[parser->offset])) {
        parser->offset++;
    }
    return parser->text[parser->offset];
}

[[nodiscard]] static bool read_number(path_parser *parser, double *value) {
    char sign = skip_separators(parser);
    size_t start = parser->offset + (sign == '-' || sign == '+');
    wr_parsed_number number = wr_parse_number(parser->text + start, parser->length - start);
    if (number.length == 0 || number.value > MAX_MAGNITUDE) {
        return fail_expecting(parser, number.length ? "a number of at most 1000000" : "a number");
    }
    parser->offset = start + number.length;
    *value = sign == '-' ? -number.value : number.value;
    return true;
}

/* Reads an arc's flag, which is one digit and needs no separator after it. */
[[nodiscard]] static bool read_flag(path_parser *parser, double *value) {
    char digit = skip_separators(parser);
    if (digit != '0' && digit != '1') {
        return fail_expecting(parser, "an arc flag, 0 or 1");
    }
    parser->offset++;
    *value = digit - '0';
    return true;
}

/* Appends `command`, and makes its end the current point. */
[[nodiscard]] static bool append_command(path_parser *parser, wr_path_command command) {
    parser->current = command.points[command.verb == WARREN_VERB_CURVE ? 2 : 0];
    return WR_PUSH(parser->arena, parser->commands, command);
}

[[nodiscard]] static bool append_line(path_parser *parser, warren_point end) {
    return append_command(parser, (wr_path_command){WARREN_VERB_LINE, {end}});
}

[[nodiscard]] static bool append_cubic(path_parser *parser, warren_point first, warren_point second,
                                       warren_point end) {
    parser->last_control = second;
    return append_command(parser, (wr_path_command){WARREN_VERB_CURVE, {first, second, end}});
}

/* Returns the point that is `fraction` of the way from `from` to `to`. */
static warren_point interpolate(warren_point from, warren_point to, double fraction) {
    return (warren_point){wr_lerp(from.x, to.x, fraction), wr_lerp(from.y, to.y, fraction)};
}

[[nodiscard]] static bool append_quadratic(path_parser *parser, warren_point control,
                                           warren_point end) {
    bool ok = append_cubic(parser, interpolate(parser->current, control, 2.0 / 3),
                           interpolate(end, control, 2.0 / 3), end);
    parser->last_control = control;
    return ok;
}

/* Returns the reflection of the last control point if the previous command is one of `letters`, or
 * else the current point. */
static warren_point get_smooth_control(const path_parser *parser, const char *letters) {
    return strchr(letters, parser->previous_letter)
               ? interpolate(parser->last_control, parser->current, 2)
               : parser->current;
}

/* An ellipse, as a transform of the unit circle. */
typedef struct ellipse {
    warren_point origin, radii;
    warren_point axis; /* The unit vector of its x axis. */
} ellipse;

/* Maps (`x`, `y`) from the coordinates in which `shape` is a unit circle. */
static warren_point map_from_circle(const ellipse *shape, double x, double y) {
    x *= shape->radii.x;
    y *= shape->radii.y;
    return (warren_point){shape->origin.x + x * shape->axis.x - y * shape->axis.y,
                          shape->origin.y + x * shape->axis.y + y * shape->axis.x};
}

/* Appends the arc of `shape` that starts at the angle `start` and turns by `sweep` degrees to
 * `end`, as curves of at most a quarter turn. */
[[nodiscard]] static bool append_arc_curves(path_parser *parser, const ellipse *shape, double start,
                                            double sweep, warren_point end) {
    int count = (int)WR_MAX(1, ceil(fabs(sweep) / 90 - MIN_ARC_LENGTH));
    double step = sweep / count;
    warren_point quarter_step = wr_degrees_to_direction(step / 4);
    double handle = 4 * quarter_step.y / (3 * quarter_step.x);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        warren_point from = wr_degrees_to_direction(start + step * i);
        warren_point to = wr_degrees_to_direction(start + step * (i + 1));
        ok = append_cubic(
            parser, map_from_circle(shape, from.x - handle * from.y, from.y + handle * from.x),
            map_from_circle(shape, to.x + handle * to.y, to.y - handle * to.x),
            i + 1 == count ? end : map_from_circle(shape, to.x, to.y));
    }
    return ok;
}

/* Appends the arc to `end` whose radii, rotation and flags are the first five `arguments`. The
 * method is that of SVG 1.1, appendix F.6, applied to a unit circle. */
[[nodiscard]] static bool append_arc(path_parser *parser, const double *arguments,
                                     warren_point end) {
    ellipse shape = {interpolate(parser->current, end, 0.5),
                     {fabs(arguments[0]), fabs(arguments[1])},
                     wr_degrees_to_direction(arguments[2])};
    bool is_large = arguments[3] != 0;
    bool is_clockwise = arguments[4] != 0;
    double dx = parser->current.x - shape.origin.x;
    double dy = parser->current.y - shape.origin.y;
    if (WR_MIN(shape.radii.x, shape.radii.y) < MIN_ARC_LENGTH ||
        fabs(dx) + fabs(dy) < MIN_ARC_LENGTH) {
        return append_line(parser, end);
    }
    double x = (dx * shape.axis.x + dy * shape.axis.y) / shape.radii.x;
    double y = (dy * shape.axis.x - dx * shape.axis.y) / shape.radii.y;
    double half_chord = sqrt(x * x + y * y);
    double growth = WR_MAX(1, half_chord);
    shape.radii = (warren_point){shape.radii.x * growth, shape.radii.y * growth};
    x /= growth;
    y /= growth;
    half_chord /= growth;
    double offset = sqrt(1 - half_chord * half_chord) / half_chord;
    offset = is_large == is_clockwise ? -offset : offset;
    warren_point center = {offset * y, -offset * x};
    double start = wr_direction_to_degrees((warren_point){x - center.x, y - center.y});
    double sweep = wr_direction_to_degrees((warren_point){-x - center.x, -y - center.y}) - start;
    if (is_clockwise ? sweep < 0 : sweep > 0) {
        sweep += is_clockwise ? 360 : -360;
    }
    shape.origin = map_from_circle(&shape, center.x, center.y);
    return append_arc_curves(parser, &shape, start, sweep, end);
}

/* Returns the arguments of the lower-case command `letter`, one character each: `x` and `y` are
 * coordinates, `n` another number and `f` a flag. Returns NULL if it is not a command. */
static const char *get_signature(char letter) {
    static const char letters[] = "mlhvcsqtaz";
    static const char *const signatures[] = {"xy",   "xy",   "x",  "y",       "xyxyxy",
                                             "xyxy", "xyxy", "xy", "nnnffxy", ""};
    const char *match = letter ? strchr(letters, letter) : NULL;
    return match ? signatures[match - letters] : NULL;
}

/* Appends the lower-case command `letter`, whose `arguments` are absolute. */
[[nodiscard]] static bool apply_command(path_parser *parser, char letter, const double *arguments) {
    warren_point first = {arguments[0], arguments[1]};
    warren_point second = {arguments[2], arguments[3]};
    switch (letter) {
    case 'm':
        parser->subpath_start = first;
        return append_command(parser, (wr_path_command){WARREN_VERB_MOVE, {first}});
    case 'l':
        return append_line(parser, first);
    case 'h':
        return append_line(parser, (warren_point){arguments[0], parser->current.y});
    case 'v':
        return append_line(parser, (warren_point){parser->current.x, arguments[0]});
    case 'c':
        return append_cubic(parser, first, second, (warren_point){arguments[4], arguments[5]});
    case 's':
        return append_cubic(parser, get_smooth_control(parser, "cs"), first, second);
    case 'q':
        return append_quadratic(parser, first, second);
    case 't':
        return append_quadratic(parser, get_smooth_control(parser, "qt"), first);
    case 'a':
        return append_arc(parser, arguments, (warren_point){arguments[5], arguments[6]});
    default:
        return append_command(parser,
                              (wr_path_command){WARREN_VERB_CLOSE, {parser->subpath_start}});
    }
}

/* Reads the arguments of the valid `command`, which is relative if in lower case, and appends
 * it. */
[[nodiscard]] static bool read_command(path_parser *parser, char command) {
    char letter = wr_to_lower(command);
    const char *signature = get_signature(letter);
    double arguments[MAX_ARGUMENT_COUNT] = {};
    for (size_t i = 0; signature[i]; i++) {
        if (!(signature[i] == 'f' ? read_flag : read_number)(parser, &arguments[i])) {
            return false;
        }
        if (letter == command && signature[i] >= 'x') {
            arguments[i] += signature[i] == 'x' ? parser->current.x : parser->current.y;
        }
    }
    bool needs_move = parser->previous_letter == 'z' && letter != 'm';
    bool ok = (!needs_move ||
               append_command(parser, (wr_path_command){WARREN_VERB_MOVE, {parser->current}})) &&
              apply_command(parser, letter, arguments);
    parser->previous_letter = letter;
    return ok;
}

bool wr_parse_path_data(const char *text, wr_arena *arena, wr_path_commands *commands,
                        wr_path_error *error) {
    path_parser parser = {
        .text = text, .length = strlen(text), .arena = arena, .commands = commands, .error = error};
    *error = (wr_path_error){};
    if (wr_to_lower(skip_separators(&parser)) != 'm') {
        return fail_expecting(&parser, "the command M");
    }
    char command = 0;
    for (char next; (next = skip_separators(&parser));) {
        if (get_signature(wr_to_lower(next))) {
            command = next;
            parser.offset++;
        } else if (parser.previous_letter == 'z' || !strchr("+-.0123456789", next)) {
            return fail_expecting(&parser, "one of the commands M, L, H, V, C, S, Q, T, A and Z");
        } else if (parser.previous_letter == 'm') {
            command = command == 'm' ? 'l' : 'L';
        }
        if (!read_command(&parser, command)) {
            return false;
        }
    }
    return true;
}
