// Draws a stage on a canvas, from the tiles, terrain, props and features of its level.
import { Tile } from "warren-maps/levels";

const TILE_SIZE = 32;
const WALL_COLOR = "#2b2633";
const FLOOR_COLORS = ["#cdbf9f", "#c5b694"];
const STAIR_SYMBOLS = { "stairs-up": "▲", "stairs-down": "▼" };

/** Fills the cells of the rectangle `item`, which is one cell unless it has a size. */
function fillCells(context, { x, y, width = 1, height = 1 }, color) {
    context.fillStyle = color;
    context.fillRect(x, y, width, height);
}

/** Draws an outlined shape, `inset` tiles inside the cells of `item`, with corners of `radius`. */
function drawToken(context, { x, y, width = 1, height = 1 }, color, inset, radius) {
    context.beginPath();
    context.roundRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, radius);
    Object.assign(context, { fillStyle: color, strokeStyle: WALL_COLOR, lineWidth: 0.06 });
    context.fill();
    context.stroke();
}

/** Draws `text` at the centre of a cell. */
function drawSymbol(context, { x, y }, text) {
    Object.assign(context, { fillStyle: WALL_COLOR, textAlign: "center", textBaseline: "middle" });
    context.save();
    context.resetTransform();
    context.font = `bold ${0.6 * TILE_SIZE}px sans-serif`;
    context.fillText(text, (x + 0.5) * TILE_SIZE, (y + 0.53) * TILE_SIZE);
    context.restore();
}

/** Draws the parts of `level` that never change. */
function drawLevel(context, { tiles, columns, terrain, props, features }) {
    tiles.forEach((tile, index) => {
        const [x, y] = [index % columns, Math.floor(index / columns)];
        fillCells(context, { x, y }, tile === Tile.Wall ? WALL_COLOR : FLOOR_COLORS[(x + y) % 2]);
    });
    for (const { cells, color } of terrain) {
        cells.forEach((cell) => fillCells(context, cell, color));
    }
    for (const prop of props.filter(({ blocks }) => blocks)) {
        drawToken(context, prop, "#7a5a3c", 0.12, 0.1);
    }
    for (const feature of features.filter(({ kind }) => kind in STAIR_SYMBOLS)) {
        drawSymbol(context, feature, STAIR_SYMBOLS[feature.kind]);
    }
}

/** Draws a coin, a key or a closed door. A key and its locked door have the same number. */
function drawItem(context, item) {
    const cell = { x: item.x, y: item.y };
    if (item.kind === "coin") {
        drawToken(context, cell, "#ffd447", 0.32, 0.5);
    } else if (item.kind === "secret") {
        fillCells(context, cell, "#3a3445");
    } else if (item.kind === "key" || item.kind === "locked") {
        drawToken(context, cell, "#ff8a5c", 0.06, item.kind === "key" ? 0.5 : 0.05);
        drawSymbol(context, cell, item.lock);
    } else {
        drawToken(context, cell, "#a9743f", 0.06, 0.05);
    }
}

/** Resizes `canvas` to the current level of `game`, and draws it. */
export function drawGame(canvas, { stage, player }) {
    canvas.width = stage.level.columns * TILE_SIZE;
    canvas.height = stage.level.rows * TILE_SIZE;
    const context = canvas.getContext("2d");
    context.scale(TILE_SIZE, TILE_SIZE);
    drawLevel(context, stage.level);
    stage.items.forEach((item) => drawItem(context, item));
    drawToken(context, player, "#4fd6ff", 0.12, 0.5);
}
