// The rules: a designed keep with locked doors, above an endless world.

/** One level, and what the player has changed in it. */
class Stage {
    /** The lock numbers of the keys found here. */
    keys = new Set();
    /** The keys and coins that remain, and the doors that are still closed. */
    items = [];

    constructor(map) {
        const [level] = map.levels;
        this.level = level;
        this.items.push(...level.features.filter(({ kind }) => kind === "key"), ...level.doors);
        for (const room of level.rooms) {
            const coinCount = room.data.gold ?? (room.roles.includes("dead-end") ? 1 : 0);
            for (let i = 0; i < coinCount; i++) {
                this.items.push({ kind: "coin", ...level.pickFreeCell(`coin ${i}`, room) });
            }
        }
    }
}

const STEPS = { west: [-1, 0], north: [0, -1], east: [1, 0], south: [0, 1] };

export class Game {
    gold = 0;
    message = "Find the keys, and take the stairs in the vault.";
    /** The coordinates of the current level of the world, or null in the keep. */
    place = null;

    #world;
    #visitedStages = new Map();

    constructor(warren, keepRecipe, seed) {
        this.#world = warren.compile("world", { walls: "thick", size: "36x24" }).world(seed);
        this.stage = new Stage(warren.generate(keepRecipe, { seed }));
        this.player = this.stage.level.features.find(({ kind }) => kind === "stairs-up");
    }

    /** Tries to move the player one cell towards `heading`, such as "west". */
    move(heading) {
        const { level } = this.stage;
        const exit = level.worldExits.find((e) => e.heading === heading && this.#isAtPlayer(e));
        const [dx, dy] = STEPS[heading];
        const target = { x: this.player.x + dx, y: this.player.y + dy };
        if (exit) {
            this.#enterWorld(exit.neighbor, exit.arrival);
        } else if (level.isWalkable(target.x, target.y) && this.#canOpen(target)) {
            this.player = target;
            this.message = level.roomAt(target.x, target.y)?.name ?? "";
            this.#collectItems();
            if (level.features.some((f) => f.kind === "stairs-down" && this.#isAtPlayer(f))) {
                this.#enterWorld({ x: 0n, y: 0n });
            }
        }
    }

    /** Returns the headings of a shortest walk to `cell` with the keys held; none if there is none. */
    planWalk(cell) {
        const { level, keys } = this.stage;
        const path = level.isWalkable(cell.x, cell.y)
            ? level.findPath(this.player, cell, { keys })
            : [];
        return path
            .slice(1)
            .map(({ x, y }, i) =>
                Object.keys(STEPS).find(
                    (heading) =>
                        path[i].x + STEPS[heading][0] === x && path[i].y + STEPS[heading][1] === y,
                ),
            );
    }

    #isAtPlayer({ x, y }) {
        return x === this.player.x && y === this.player.y;
    }

    #canOpen({ x, y }) {
        const door = this.stage.level.doors.find((other) => other.x === x && other.y === y);
        const isLocked = door?.kind === "locked" && !this.stage.keys.has(door.lock);
        this.message = isLocked ? `This door needs key ${door.lock}.` : this.message;
        return !isLocked;
    }

    #collectItems() {
        const { stage } = this;
        for (const item of stage.items.filter((other) => this.#isAtPlayer(other))) {
            if (item.kind === "key") {
                stage.keys.add(item.lock);
                this.message = `You found key ${item.lock}.`;
            }
            this.gold += item.kind === "coin" ? 1 : 0;
        }
        stage.items = stage.items.filter((item) => !this.#isAtPlayer(item));
    }

    /** Enters the level at `place`, on the cell `arrival` or else at one of its exits. */
    #enterWorld(place, arrival) {
        const id = `${place.x},${place.y}`;
        this.stage = this.#visitedStages.get(id) ?? new Stage(this.#world.level(place));
        this.#visitedStages.set(id, this.stage);
        this.place = place;
        this.player = arrival ?? this.stage.level.worldExits[0];
        this.message = "The gaps in the outer wall lead to other levels.";
    }
}
