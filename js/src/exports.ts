/** The interface of warren.wasm, as defined by js/glue/ and the public headers. */

/** An address in WebAssembly memory. 0 is NULL. */
export type Pointer = number;
/** 0 on failure, after which `js_describe_error` returns the error. */
type Success = number;
type Bool = number;

/** A `js_describe_*` function returns its result through `Core.callForValue`. */
export interface Exports {
    readonly memory: WebAssembly.Memory;
    _initialize(): void;

    js_resize(memory: Pointer, oldSize: number, newSize: number): Pointer;
    js_get_allocated_bytes(): number;
    js_describe_error(): Success;
    js_describe_library(): Success;

    js_compile(
        name: Pointer,
        text: Pointer,
        size: number,
        settings: Pointer,
        count: number,
        withoutFiles: Bool,
        budget: number,
    ): Pointer;
    js_set_load_error(message: Pointer): void;
    js_describe_recipe(recipe: Pointer): Success;
    warren_recipe_free(recipe: Pointer): void;
    warren_recipe_uses_seed(recipe: Pointer): number;

    js_decode_file(data: Pointer, kind: number, bytes: Pointer, size: number): Success;

    js_generate(recipe: Pointer, seed: Pointer, passCount: number): Pointer;
    js_generate_requiring(
        recipe: Pointer,
        seed: Pointer,
        conditions: Pointer,
        tries: number,
    ): Pointer;
    js_load_map(fileName: Pointer): Pointer;
    js_load_tileset(fileName: Pointer): Pointer;
    warren_tileset_free(tileset: Pointer): void;
    js_describe_stats(map: Pointer): Success;
    js_describe_map(map: Pointer): Success;
    warren_map_free(map: Pointer): void;

    js_set_write_options(
        style: Pointer,
        scale: number,
        isPlayerView: Bool,
        level: number,
        picture: Pointer,
        pictureSize: number,
        pictureName: Pointer,
        paper: Pointer,
        solution: number,
    ): Pointer;
    js_write(
        map: Pointer,
        format: Pointer,
        options: Pointer,
        tileset: Pointer,
        tileSize: number,
    ): Success;
    js_draw_tileset(tileSize: number): Success;
    js_describe_pick(map: Pointer, x: number, y: number): Success;
    js_apply_edits(map: Pointer, fileName: Pointer): Pointer;
    js_describe_projection(map: Pointer, x: number, y: number, height: number): Success;

    js_draw(map: Pointer, medium: number, options: Pointer): Pointer;
    js_describe_drawing(drawing: Pointer): Success;
    js_write_svg(drawing: Pointer): Success;
    js_paint(drawing: Pointer, width: number, height: number, ...window: number[]): Success;
    js_draw_book(maps: Pointer, count: number, mapsPerPage: number, options: Pointer): Pointer;
    js_draw_pages(map: Pointer, options: Pointer, battleMap: number, rooms: Pointer): Pointer;
    js_count_pages(drawing: Pointer): number;
    js_write_page(drawing: Pointer, page: number): Success;
    warren_drawing_free(drawing: Pointer): void;

    warren_region_count(map: Pointer): number;
    warren_region_find(map: Pointer, path: Pointer): number;
    warren_region_path(map: Pointer, region: number, text: Pointer, size: number): number;
    js_find_region_at(map: Pointer, root: number, x: number, y: number): number;
    js_describe_regions(map: Pointer, first: number, count: number): Success;
    js_describe_outline(map: Pointer, region: number): Success;
    js_describe_contacts(map: Pointer): Success;
    js_describe_town(map: Pointer): Success;
    js_describe_town_parts(map: Pointer): Success;
    js_enter_building(town: Pointer, selector: Pointer): Pointer;
    js_describe_building(map: Pointer): Success;
    js_describe_table_report(map: Pointer): Success;
    js_describe_maze(map: Pointer): Success;
    js_describe_treemap(map: Pointer): Success;

    warren_map_level_at(map: Pointer, index: number): Pointer;
    js_get_level_width(level: Pointer): number;
    js_get_level_height(level: Pointer): number;
    js_get_level_columns(level: Pointer): number;
    js_get_level_rows(level: Pointer): number;
    js_is_level_thick(level: Pointer): Bool;
    js_copy_level_tiles(map: Pointer, level: Pointer, tiles: Pointer): Success;
    js_describe_rooms(map: Pointer, level: Pointer): Success;
    js_describe_doors(level: Pointer): Success;
    js_describe_storey(level: Pointer): Success;
    js_describe_windows(level: Pointer): Success;
    js_describe_wandering(level: Pointer): Success;
    js_describe_streets(level: Pointer): Success;
    js_describe_features(level: Pointer): Success;
    js_describe_props(level: Pointer): Success;
    js_describe_terrain(level: Pointer): Success;
    js_describe_spaces(map: Pointer, level: Pointer): Success;
    js_describe_world_exits(map: Pointer, level: Pointer): Success;

    js_create_grid(map: Pointer, level: Pointer): Pointer;
    warren_grid_free(grid: Pointer): void;
    js_describe_cell_tile(level: Pointer, x: number, y: number): Success;
    js_describe_tile_cell(level: Pointer, x: number, y: number): Success;
    js_get_tile(grid: Pointer, x: number, y: number): number;
    js_find_room(grid: Pointer, x: number, y: number): number;
    js_is_walkable(grid: Pointer, x: number, y: number): Bool;
    js_is_free(grid: Pointer, x: number, y: number): Bool;
    js_describe_room_center(grid: Pointer, room: number): Success;
    js_describe_free_cell(grid: Pointer, room: number, seed: Pointer): Success;
    js_write_room_cells(grid: Pointer, room: number): Success;
    js_set_walk_options(
        avoidsSecretDoors: Bool,
        avoidsLockedDoors: Bool,
        keys: Pointer,
        keyCount: number,
        ignoresObstacles: Bool,
    ): Pointer;
    js_write_distances(
        grid: Pointer,
        sources: Pointer,
        sourceCount: number,
        options: Pointer,
        cellCount: number,
    ): Success;
    js_write_path(grid: Pointer, ends: Pointer, options: Pointer): Success;
    js_write_critical_path(grid: Pointer): Success;
    js_write_autotile_masks(grid: Pointer, scheme: number, tileCount: number): Success;

    js_describe_world(recipe: Pointer, seed: Pointer): Success;
    js_describe_world_part(map: Pointer): Success;
    js_generate_world_window(
        recipe: Pointer,
        seed: Pointer,
        ...at: [bigint, bigint, number, number]
    ): Pointer;
    js_generate_world_overview(
        recipe: Pointer,
        seed: Pointer,
        x: bigint,
        y: bigint,
        tier: number,
    ): Pointer;
    js_describe_route_step(
        recipe: Pointer,
        seed: Pointer,
        ...ends: [bigint, bigint, bigint, bigint]
    ): Success;
}

/** The functions that the core may call during a call. Returning false fails that call. */
export interface Callbacks {
    /** Receives the next chunk of output. */
    writeBytes(user: Pointer, bytes: Pointer, size: number): unknown;
    /** Decodes the file `path` as the `warren_file_kind` `kind` into `data`. */
    loadFile(kind: number, path: Pointer, encoding: Pointer, data: Pointer): boolean;
    /** Decompresses a raw DEFLATE stream, and returns whether it fills the output exactly. */
    inflate(
        user: Pointer,
        input: Pointer,
        inputSize: number,
        output: Pointer,
        outputSize: number,
    ): boolean;
    /** Receives the RGBA pixels that `js_paint` rasterized. */
    putPixels(pixels: Pointer): unknown;
    /** Receives the fields of a `warren_text_mark`. */
    drawText(
        text: Pointer,
        x: number,
        y: number,
        anchor: number,
        angle: number,
        size: number,
        isSans: Bool,
        isBold: Bool,
        isItalic: Bool,
        spacing: number,
        color: number,
        halo: number,
        haloWidth: number,
    ): unknown;
    /** Receives an RGBA image and its destination box in drawing units. */
    drawImage(
        pixels: Pointer,
        width: number,
        height: number,
        left: number,
        top: number,
        right: number,
        bottom: number,
    ): unknown;
}
