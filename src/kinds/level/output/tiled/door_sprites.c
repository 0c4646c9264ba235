#include "kinds/level/output/tiled/door_sprites.h"

/* A wooden leaf, indexed by wr_side. The digits are placeholders: 1 is the handle, 2 the lock plate
 * and 3 the keyhole. */
/* clang-format off */
static const wr_sprite leaf_sprites[] = {
    [WR_WEST] = {{
        "     #WWWw#..   ",
        "     #WWWw#..   ",
        "     #iiii#..   ",
        "     #WWWw#..   ",
        "     #WWWw#..   ",
        "     #wwww#..   ",
        "     #WWWw#..   ",
        "    12222221.   ",
        "    12233221.   ",
        "     222222..   ",
        "     #wwww#..   ",
        "     #WWWw#..   ",
        "     #WWWw#..   ",
        "     #iiii#..   ",
        "     #WWWw#..   ",
        "     #WWWw#..   ",
    }},
    [WR_NORTH] = {{
        "                ",
        "                ",
        "################",
        "LLLLLLLLLLLLLLLL",
        "SSSSSSSSSSSSSSSS",
        "S##############S",
        "S#WWwWWwWWwWWw#S",
        "s#iiiiWwWWwWWw#s",
        "S#WWwWWwWWwWWw#S",
        "S#WWwWWwWWw11w#S",
        "S#WWwWWwWW2112#S",
        "s#WWwWWwWW2332#s",
        "S#iiiiWwWW2222#S",
        "S#WWwWWwWWwWWw#S",
        "s#wwwwwwwwwwww#s",
        "################",
    }},
};

/* A stone span on two piers. */
static const wr_sprite arch_sprites[] = {
    [WR_WEST] = {{
        "    #LSSSs#..   ",
        "    #LSSSs#..   ",
        "    #######..   ",
        "     #LSs#..    ",
        "     #LSs#..    ",
        "     #ddd#..    ",
        "     #LSs#..    ",
        "     #LSs#..    ",
        "     #ddd#..    ",
        "     #LSs#..    ",
        "     #LSs#..    ",
        "     #ddd#..    ",
        "     #LSs#..    ",
        "    #######..   ",
        "    #LSSSs#..   ",
        "    #LSSSs#..   ",
    }},
    [WR_NORTH] = {{
        "                ",
        "                ",
        "################",
        "LLLLLLLLLLLLLLLL",
        "SSSSSSSSSSSSSSSS",
        "SSSs########sSSS",
        "SSs#........#sSS",
        "Ss#..      ..#sS",
        "s#.          .#s",
        "S#            #S",
        "S#            #S",
        "s#            #s",
        "S#            #S",
        "S#            #S",
        "s#            #s",
        "##            ##",
    }},
};

/* Two wooden leaves. */
static const wr_sprite double_door_sprites[] = {
    [WR_WEST] = {{
        "     #WWWw#..   ",
        "     #iiii#..   ",
        "     #WWWw#..   ",
        "     #WWWw#..   ",
        "     #wwww#..   ",
        "    g#WWWw#g.   ",
        "     #WWWw#..   ",
        "     ######..   ",
        "     ######..   ",
        "     #WWWw#..   ",
        "    g#WWWw#g.   ",
        "     #wwww#..   ",
        "     #WWWw#..   ",
        "     #WWWw#..   ",
        "     #iiii#..   ",
        "     #WWWw#..   ",
    }},
    [WR_NORTH] = {{
        "                ",
        "                ",
        "################",
        "LLLLLLLLLLLLLLLL",
        "SSSSSSSSSSSSSSSS",
        "S##############S",
        "S#WWwWW##WWwWW#S",
        "s#iiiWW##WWiii#s",
        "S#WWwWW##WWwWW#S",
        "S#WWwWW##WWwWW#S",
        "S#WWwWg##gWwWW#S",
        "s#WWwWW##WWwWW#s",
        "S#iiiWW##WWiii#S",
        "S#WWwWW##WWwWW#S",
        "s#wwwww##wwwww#s",
        "################",
    }},
};

/* An iron grating. */
static const wr_sprite portcullis_sprites[] = {
    [WR_WEST] = {{
        "       #i.      ",
        "      #iL#.     ",
        "      ####.     ",
        "       #i.      ",
        "       #i.      ",
        "      #iL#.     ",
        "      ####.     ",
        "       #i.      ",
        "       #i.      ",
        "      #iL#.     ",
        "      ####.     ",
        "       #i.      ",
        "       #i.      ",
        "      #iL#.     ",
        "      ####.     ",
        "       #i.      ",
    }},
    [WR_NORTH] = {{
        "                ",
        "                ",
        "################",
        "LLLLLLLLLLLLLLLL",
        "SSSSSSSSSSSSSSSS",
        "S##############S",
        "S# #i #i #i #i#S",
        "S# #i #i #i #i#S",
        "s#iiiiiiiiiiii#s",
        "S# #i #i #i #i#S",
        "S# #i #i #i #i#S",
        "s#iiiiiiiiiiii#s",
        "S# #i #i #i #i#S",
        "S# #i #i #i #i#S",
        "s#  i  i  i  i#s",
        "##............##",
    }},
};

/* Four stone treads. */
static const wr_sprite steps_sprites[] = {
    [WR_WEST] = {{
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
        "LSSdLSSdLSsdSssd",
    }},
    [WR_NORTH] = {{
        "LLLLLLLLLLLLLLLL",
        "SSSSSSSSSSSSSSSS",
        "SSSSSSSSSSSSSSSS",
        "dddddddddddddddd",
        "LLLLLLLLLLLLLLLL",
        "SSSSSSSSSSSSSSSS",
        "SSSSSSSSSSSSSSSS",
        "dddddddddddddddd",
        "LLLLLLLLLLLLLLLL",
        "SSSSSSSSSSSSSSSS",
        "ssssssssssssssss",
        "dddddddddddddddd",
        "SSSSSSSSSSSSSSSS",
        "ssssssssssssssss",
        "ssssssssssssssss",
        "dddddddddddddddd",
    }},
};
/* clang-format on */

/* Returns pixel (`x`, `y`) of the leaf sprite for `side`. `substitutes` holds the palette letters
 * that replace the placeholders 1, 2 and 3. */
static warren_color get_leaf_pixel(wr_side side, int x, int y, const char substitutes[static 3]) {
    char letter = leaf_sprites[side].rows[y][x];
    if (letter >= '1' && letter <= '3') {
        letter = substitutes[letter - '1'];
    }
    return wr_get_sprite_color(letter);
}

warren_color wr_get_plain_door_pixel(wr_side side, int x, int y) {
    bool is_outline = side == WR_WEST && (x == 5 || x == 10);
    return get_leaf_pixel(side, x, y, is_outline ? "###" : "iWW");
}

warren_color wr_get_locked_door_pixel(wr_side side, int x, int y) {
    return get_leaf_pixel(side, x, y, "gG#");
}

warren_color wr_get_arch_pixel(wr_side side, int x, int y) {
    return wr_get_sprite_color(arch_sprites[side].rows[y][x]);
}

warren_color wr_get_double_door_pixel(wr_side side, int x, int y) {
    return wr_get_sprite_color(double_door_sprites[side].rows[y][x]);
}

warren_color wr_get_portcullis_pixel(wr_side side, int x, int y) {
    return wr_get_sprite_color(portcullis_sprites[side].rows[y][x]);
}

warren_color wr_get_steps_pixel(wr_side side, int x, int y) {
    return wr_get_sprite_color(steps_sprites[side].rows[y][x]);
}
