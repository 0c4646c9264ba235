#include "render/plotter/stroke_font.h"

#include <string.h>

#include "base/text.h"
#include "render/font.h"

/* Each glyph is a list of polylines separated by spaces. A point is two digits: x
 * from 0, and y from 0 at the top of a capital to 8 on the baseline. */
static const char *const glyphs['~' + 1] = {
    [' '] = "",
    ['!'] = "0005 0708",
    ['"'] = "0002 2022",
    ['#'] = "2018 4038 0353 0555",
    ['$'] = "5140100103144455574818 2029",
    ['%'] = "0850 0020220200 3656583836",
    ['&'] = "58131120304142050718385654",
    ['\''] = "0002",
    ['('] = "201103061829",
    [')'] = "001123261809",
    ['*'] = "2125 0244 0442",
    ['+'] = "2226 0444",
    [','] = "171809",
    ['-'] = "0535",
    ['.'] = "0708",
    ['/'] = "0840",
    ['0'] = "20304153554738281705031120",
    ['1'] = "112028 0848",
    ['2'] = "01104051534416070858",
    ['3'] = "0110405153445557481807 2444",
    ['4'] = "48400666",
    ['5'] = "50100413435457481807",
    ['6'] = "402011030718485754431304",
    ['7'] = "005028",
    ['8'] = "14030110405153441405071848575544",
    ['9'] = "183847555140100104154554",
    [':'] = "0304 0708",
    [';'] = "1314 171809",
    ['<'] = "420446",
    ['='] = "0343 0545",
    ['>'] = "024406",
    ['?'] = "01103041422425 2728",
    ['@'] = "4323254543 456551401001071858",
    ['A'] = "083068 1555",
    ['B'] = "08004051534455574808 0444",
    ['C'] = "61502011030517285867",
    ['D'] = "080030516365573808",
    ['E'] = "50000858 0444",
    ['F'] = "500008 0444",
    ['G'] = "615020110305172858676444",
    ['H'] = "0008 5058 0454",
    ['I'] = "0020 1018 0828",
    ['J'] = "404738180706",
    ['K'] = "0008 5005 2358",
    ['L'] = "000858",
    ['M'] = "0800356068",
    ['N'] = "08005850",
    ['O'] = "20405163655748281705031120",
    ['P'] = "08004051534404",
    ['Q'] = "20405163655748281705031120 4669",
    ['R'] = "08004051534404 3458",
    ['S'] = "514010010314445557481807",
    ['T'] = "0060 3038",
    ['U'] = "000718485750",
    ['V'] = "003860",
    ['W'] = "0028426880",
    ['X'] = "0058 5008",
    ['Y'] = "003460 3438",
    ['Z'] = "00500858",
    ['['] = "20000929",
    ['\\'] = "0048",
    [']'] = "00202909",
    ['^'] = "022042",
    ['_'] = "0959",
    ['`'] = "0012",
    ['{'] = "20111304151829",
    ['|'] = "0009",
    ['}'] = "00111324151809",
    ['~'] = "05143544",
};

/* The letters of Latin-1 from U+00C0, and again in lower case from U+00E0: each as a base letter
 * and an accent. A space is a letter that has no such form. */
static const char base_letters[] = "AAAAAA CEEEEIIII NOOOOO  UUUUY  ";
static const char letter_accents[] = "012345 601240124 301234  01241  ";

/* Grave, acute, circumflex, tilde, diaeresis, ring and cedilla. They are drawn like glyphs, at half
 * the size, about the middle of a letter. */
static const char *const accents[] = {"2052",      "3260",       "124072",  "12315271",
                                      "2122 6162", "4051423140", "40523313"};

constexpr int BASELINE = 8;
constexpr int LETTER_GAP = 2;
constexpr int SPACE_WIDTH = 3;
constexpr int CEDILLA = 6; /* An index into `accents`. */
constexpr double SMALL_CAPITAL_SCALE = 0.76;

typedef struct glyph_info {
    const char *glyph; /* NULL if there is none. */
    int accent;        /* -1 for none. */
    double size;
    double width; /* In the units of the glyphs. */
} glyph_info;

/* Returns the ASCII equivalent of a typographic space, dash or quotation mark, and any other
 * `character` unchanged. */
static uint32_t fold_to_ascii(uint32_t character) {
    switch (character) {
    case 0xa0:
    case 0x2009:
    case 0x202f:
        return ' ';
    case 0x2013:
    case 0x2014:
        return '-';
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201c:
    case 0x201d:
        return '"';
    default:
        return character;
    }
}

/* Returns the glyph of the character at `*text`, and advances `*text` past it. */
static glyph_info decode_glyph(const char **text, const char *end) {
    uint32_t character = fold_to_ascii(wr_decode_utf8(text, end));
    bool is_accented =
        character >= 0xc0 && character <= 0xff && base_letters[character % 32] != ' ';
    bool is_lowercase = is_accented ? character >= 0xe0 : character >= 'a' && character <= 'z';
    glyph_info found = {NULL, is_accented ? letter_accents[character % 32] - '0' : -1,
                        is_lowercase ? SMALL_CAPITAL_SCALE : 1, character == ' ' ? SPACE_WIDTH : 0};
    if (is_accented) {
        found.glyph = glyphs[(int)base_letters[character % 32]];
    } else if (character <= '~') {
        found.glyph = glyphs[is_lowercase ? character - 'a' + 'A' : character];
    }
    for (const char *cursor = found.glyph; cursor && *cursor; cursor += *cursor == ' ' ? 1 : 2) {
        found.width = WR_MAX(found.width, (*cursor - '0') * found.size);
    }
    return found;
}

/* Returns the width of `text` in glyph units, or NaN if a character has no glyph. */
static double measure_in_glyph_units(const char *text) {
    double width = -LETTER_GAP;
    for (const char *end = text + strlen(text); text < end;) {
        glyph_info next = decode_glyph(&text, end);
        width += next.glyph ? next.width + LETTER_GAP : NAN;
    }
    return width;
}

bool wr_has_stroke_glyphs(const char *text) {
    return !isnan(measure_in_glyph_units(text));
}

double wr_measure_stroke_text_width(const warren_text_mark *text) {
    double width =
        measure_in_glyph_units(text->text) * text->font.size * WR_CAPITAL_HEIGHT / BASELINE;
    double max_width = wr_measure_text_width(text->text, strlen(text->text), text->font);
    return width < max_width ? width : max_width;
}

typedef struct glyph_emitter {
    wr_point origin, rotation;
    double unit_width, unit_height; /* The width and height of one unit of the glyphs. */
    bool (*emit)(void *user, wr_segment line);
    void *user;
} glyph_emitter;

/* Emits the segments of `glyph`, scaled by `size`, with its top left at `corner`. */
[[nodiscard]] static bool emit_glyph(const glyph_emitter *emitter, const char *glyph,
                                     wr_point corner, double size) {
    wr_point last = {0, 0};
    for (const char *cursor = glyph; *cursor; cursor += 2) {
        bool is_start = cursor == glyph || *cursor == ' ';
        cursor += *cursor == ' ';
        wr_point point = wr_add_scaled(corner, (wr_point){cursor[0] - '0', cursor[1] - '0'}, size);
        point = wr_add_points(emitter->origin,
                              wr_rotate_point((wr_point){point.x * emitter->unit_width,
                                                         point.y * emitter->unit_height},
                                              emitter->rotation));
        if (!is_start && !emitter->emit(emitter->user, (wr_segment){last, point})) {
            return false;
        }
        last = point;
    }
    return true;
}

bool wr_emit_text_strokes(const warren_text_mark *text, bool (*emit)(void *user, wr_segment line),
                          void *user) {
    const char *cursor = text->text, *end = cursor + strlen(cursor);
    double width = measure_in_glyph_units(cursor);
    double unit_height = text->font.size * WR_CAPITAL_HEIGHT / BASELINE;
    glyph_emitter emitter = {text->at,
                             wr_degrees_to_direction(text->angle),
                             width > 0 ? wr_measure_stroke_text_width(text) / width : unit_height,
                             unit_height,
                             emit,
                             user};
    double left = -width * warren_anchor_share(text->anchor);
    bool ok = true;
    while (ok && cursor < end) {
        glyph_info next = decode_glyph(&cursor, end);
        wr_point corner = {left, -BASELINE * next.size};
        wr_point accent = {left + next.width / 2 - 2, next.accent == CEDILLA ? 0 : corner.y - 2};
        ok = emit_glyph(&emitter, next.glyph, corner, next.size) &&
             (next.accent < 0 || emit_glyph(&emitter, accents[next.accent], accent, 0.5));
        left += next.width + LETTER_GAP;
    }
    return ok;
}
