// Connects the game to the page. The address may have a seed, as in ?seed=7.
import { load } from "warren-maps/levels";

import { drawGame } from "./draw.js";
import { Game } from "./game.js";
import keepRecipe from "./keep.css?raw";

const STEP_MILLISECONDS = 40;
const HEADINGS = { ArrowLeft: "west", ArrowUp: "north", ArrowRight: "east", ArrowDown: "south" };

const warren = await load();
const seed = new URLSearchParams(location.search).get("seed") ?? String(Date.now());
const game = new Game(warren, keepRecipe, seed);
const canvas = document.querySelector("canvas");
let plannedHeadings = [];

function render() {
    drawGame(canvas, game);
    const texts = {
        place: game.place ? `Level ${game.place.x},${game.place.y}` : "The keep",
        keys: `Keys: ${[...game.stage.keys].join(", ") || "none"}`,
        gold: `Gold: ${game.gold}`,
        message: game.message,
    };
    for (const [id, text] of Object.entries(texts)) {
        document.getElementById(id).textContent = text;
    }
}

function movePlayer(heading) {
    const { stage } = game;
    game.move(heading);
    plannedHeadings = game.stage === stage ? plannedHeadings : [];
    render();
}

addEventListener("keydown", (event) => {
    if (event.key in HEADINGS) {
        event.preventDefault();
        plannedHeadings = [];
        movePlayer(HEADINGS[event.key]);
    }
});

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const { level } = game.stage;
    const scale = level.columns / canvas.clientWidth;
    const cell = { x: Math.floor(offsetX * scale), y: Math.floor(offsetY * scale) };
    plannedHeadings = game.planWalk(cell);
    const exit = level.worldExits.find(({ x, y }) => x === cell.x && y === cell.y);
    if (exit) {
        plannedHeadings.push(exit.heading);
    }
});

setInterval(
    () => plannedHeadings.length > 0 && movePlayer(plannedHeadings.shift()),
    STEP_MILLISECONDS,
);
render();
