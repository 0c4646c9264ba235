#include "render/font.h"

#include "base/text.h"

/* The advance width of each printable ASCII character in DejaVu Sans, in hundredths of the size. */
static const uint8_t sans_widths[] = {
    32, 41, 46, 84, 64, 95, 78, 28, 39,  39, 50, 84, 32, 37, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 54, 100, 69, 69, 70, 77, 64, 58, 78, 76, 30, 30, 66, 56, 87, 75, 79,
    61, 79, 70, 64, 62, 74, 69, 99, 69,  62, 69, 39, 34, 39, 84, 50, 50, 62, 64, 55, 64, 62, 36, 64,
    64, 28, 28, 58, 28, 98, 64, 62, 64,  64, 42, 53, 40, 64, 60, 82, 60, 60, 53, 64, 34, 64, 84};

/* The same in Gentium Book Plus, in 1/200 of the size: regular, italic, bold and bold italic. */
static const uint8_t serif_widths[4]['~' - ' ' + 1] = {
    {45,  57,  88,  97,  97,  141, 136, 52,  65,  65,  90,  83,  49,  69,  49,  95,  97,  97,  97,
     97,  97,  97,  97,  97,  97,  97,  49,  49,  89,  89,  89,  89,  167, 122, 114, 109, 122, 102,
     98,  118, 133, 62,  63,  119, 98,  164, 131, 122, 108, 122, 116, 98,  113, 132, 131, 171, 125,
     121, 107, 64,  94,  62,  99,  79,  64,  95,  104, 89,  107, 94,  65,  100, 113, 57,  54,  102,
     57,  164, 113, 103, 108, 106, 83,  80,  71,  109, 100, 142, 102, 100, 88,  69,  49,  69,  98},
    {41,  43,  81,  84, 84, 131, 120, 43,  60,  60,  72, 77,  43,  64,  43,  83,  84,  84,  84,
     84,  84,  84,  84, 84, 84,  84,  43,  43,  84,  84, 84,  82,  159, 114, 102, 99,  113, 95,
     90,  107, 123, 58, 59, 111, 93,  151, 122, 111, 98, 113, 108, 91,  106, 122, 120, 155, 116,
     113, 102, 64,  82, 63, 92,  73,  60,  93,  96,  81, 97,  81,  58,  91,  101, 52,  52,  92,
     50,  148, 102, 86, 97, 92,  75,  72,  64,  103, 92, 130, 90,  93,  76,  65,  50,  65,  97},
    {45,  65,  97,  104, 104, 149, 141, 56,  68,  68,  89,  85,  57,  73,  57,  96,  104, 104, 104,
     104, 104, 104, 104, 104, 104, 104, 57,  57,  92,  92,  92,  93,  180, 128, 124, 114, 131, 108,
     104, 122, 139, 68,  69,  127, 104, 172, 134, 126, 117, 126, 124, 105, 118, 135, 134, 171, 127,
     124, 111, 70,  94,  62,  99,  80,  64,  103, 110, 93,  115, 99,  70,  106, 119, 63,  60,  114,
     63,  172, 119, 107, 114, 112, 92,  86,  76,  115, 103, 145, 106, 103, 96,  71,  49,  71,  98},
    {41,  49,  91,  95, 95,  138, 130, 49,  63,  63,  73,  82,  49,  68,  49,  89,  95,  95,  95,
     95,  95,  95,  95, 95,  95,  95,  49,  49,  88,  88,  88,  88,  169, 119, 109, 104, 121, 101,
     96,  111, 130, 64, 65,  121, 100, 160, 125, 117, 107, 120, 114, 98,  110, 126, 123, 157, 120,
     116, 106, 76,  85, 69,  92,  73,  60,  99,  102, 88,  101, 87,  68,  96,  108, 58,  58,  102,
     56,  156, 108, 91, 103, 96,  86,  80,  70,  111, 98,  139, 94,  98,  76,  69,  44,  69,  99},
};

/* Upper bounds on the advance width of other characters, in hundredths of the size, in the regular
 * weight. The first row whose `last` is not below a character applies. */
static const struct {
    uint32_t last;
    uint8_t serif, sans;
} range_widths[] = {
    {0xde, 82, 82},     /* Latin-1 symbols and capitals. */
    {0xe5, 59, 67},     /* Latin-1 small letters. */
    {0xe6, 82, 100},    /* The ligature ae. */
    {0xff, 59, 67},     /* Latin-1 small letters. */
    {0x2ff, 86, 82},    /* Extended Latin. */
    {0x36f, 0, 0},      /* Combining marks. */
    {0x3ff, 82, 82},    /* Greek. */
    {0x42f, 92, 92},    /* Cyrillic capitals. */
    {0x8ff, 82, 82},    /* Other alphabets. */
    {0x2017, 105, 105}, /* Indic scripts, spaces and dashes. */
    {0x201b, 25, 32},   /* Single quotation marks. */
    {0x201f, 47, 52},   /* Double quotation marks. */
    {UINT32_MAX, 105, 105},
};

/* Returns the advance width of `character` in `font`, as a fraction of its size. */
static double get_advance_width(uint32_t character, warren_font font) {
    double boldness = font.is_bold ? 1.15 : 1;
    if (character <= '~') {
        size_t index = character < ' ' ? 0 : character - ' '; /* A control is drawn as a space. */
        return font.is_sans ? sans_widths[index] * 0.01 * boldness
                            : serif_widths[2 * font.is_bold + font.is_italic][index] * 0.005;
    }
    size_t row = 0;
    while (range_widths[row].last < character) {
        row++;
    }
    return (font.is_sans ? range_widths[row].sans : range_widths[row].serif) * 0.01 * boldness;
}

double wr_measure_text_width(const char *text, size_t length, warren_font font) {
    double width = 0;
    for (const char *end = text + length; text < end;) {
        width += get_advance_width(wr_decode_utf8(&text, end), font) + font.spacing;
    }
    return width * font.size;
}
