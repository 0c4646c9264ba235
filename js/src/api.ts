/** The package's exports, except `load`, which differs between Node.js and browsers. */
export type { BookOptions } from "./book.js";
export type { Building, Storey, WallWindow } from "./building.js";
export type { PageOptions } from "./pages.js";
export type { Drawing, DrawOptions } from "./drawing.js";
export type { Edit } from "./edit.js";
export { type Diagnostic, type ErrorCode, type Failure, WarrenError } from "./error.js";
export type { FileContents } from "./files.js";
export type { CustomData, Role } from "./level.js";
export type { Cell, Door, Exit, Feature, Heading, Level, Room, Space } from "./level.js";
export { Tile } from "./level.js";
export type { WarrenMap } from "./map.js";
export type { Maze, MazeCell, MazePassage } from "./maze.js";
export type { CellRect, Prop, Rotation, Stamp, Terrain, TerrainBridge } from "./props.js";
export type { Description, Recipe, RecipeOptions, SearchOptions, Seed, Setting } from "./recipe.js";
export type { Contact, Region, Regions, Ring } from "./regions.js";
export type * from "./types.js";
export type { GenerateOptions, Warren, WasmSource } from "./warren.js";
export type { Place, PlaceLike, World, WorldPart } from "./world.js";
