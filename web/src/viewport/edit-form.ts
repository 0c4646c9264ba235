/** The form that edits the room, door or prop at the selected cell. */
import type { Door, Edit, Point, Rotation } from "warren-maps";

import propLibrary from "../../../recipes/library/props.css?raw";
import { formatTitle, getElement, getErrorMessage, onClick } from "../dom.js";
import type { Session } from "../session.js";
import type { InspectedCell } from "../worker/inspect.js";

const DOOR_KINDS: readonly Door["kind"][] = [
    "plain",
    "double",
    "arch",
    "portcullis",
    "steps",
    "locked",
    "secret",
];

/** The names of the library's rules that have a symbol. */
const LIBRARY_PROP_KINDS = [...propLibrary.matchAll(/^([a-z-]+) \{[^}]*symbol:/gm)]
    .map(([, kind = ""]) => kind)
    .sort();

const createOptions = (names: readonly string[]): HTMLOptionElement[] =>
    names.map((name) => new Option(formatTitle(name), name));

export class EditForm {
    readonly #session: Session;
    readonly #form = getElement("edit-form", HTMLElement);
    readonly #status = getElement("edit-status", HTMLElement);
    readonly #name = getElement("room-name", HTMLInputElement);
    readonly #note = getElement("room-note", HTMLTextAreaElement);
    readonly #doorKind = getElement("door-kind", HTMLSelectElement);
    readonly #newProp = getElement("new-prop", HTMLSelectElement);
    #target: InspectedCell | undefined;
    /** The prop's cell while the next click chooses where it goes. */
    #movedTarget: InspectedCell | undefined;

    constructor(session: Session) {
        this.#session = session;
        this.#doorKind.append(...createOptions(DOOR_KINDS));
        this.#newProp.append(...createOptions(LIBRARY_PROP_KINDS));
        this.#name.oninput = () => this.#editRoom({ name: this.#name.value });
        this.#note.oninput = () => this.#editRoom({ note: this.#note.value });
        onClick("new-note", () => void this.#rerollNote().catch(session.showError));
        this.#doorKind.onchange = () => {
            const { x = 0, y = 0, side } = this.#target?.door ?? {};
            const kind = this.#doorKind.value as Door["kind"];
            void this.#submit({ edit: "door", at: [x, y], side, kind });
        };
        this.#newProp.onchange = () => {
            void this.#submit({ edit: "add-prop", at: this.#cell, kind: this.#newProp.value });
            this.#newProp.value = "";
        };
        onClick("remove-prop", () => void this.#submit({ edit: "remove-prop", at: this.#cell }));
        onClick("rotate-prop", () => {
            const { x = 0, y = 0, rotation = 0 } = this.#target?.prop ?? {};
            const next = ((rotation + 90) % 360) as Rotation;
            void this.#submit({ edit: "move-prop", at: this.#cell, to: [x, y], rotation: next });
        });
        onClick("move-prop", () => {
            this.#movedTarget = this.#target;
            this.#status.textContent = "Click the cell for its top left corner.";
        });
    }

    /** Shows the fields that apply to `target`, or hides the form if it is undefined. */
    showTarget(target: InspectedCell | undefined): void {
        const isSameRoom =
            target?.level === this.#target?.level && target?.roomKey === this.#target?.roomKey;
        this.#target = target;
        this.#movedTarget = target && this.#movedTarget;
        this.#form.hidden = !target;
        const { room, door, prop } = target ?? {};
        const groups = {
            room: room && !door,
            door,
            prop: prop && !door,
            "new-prop": room && !door,
        };
        for (const [group, isShown] of Object.entries(groups)) {
            getElement(`${group}-fields`, HTMLElement).hidden = !isShown;
        }
        for (const [field, text] of [
            [this.#name, room?.name],
            [this.#note, room?.note],
        ] as const) {
            // The map lags behind a field that is being typed in.
            if (document.activeElement !== field || !isSameRoom) {
                field.value = text ?? "";
            }
        }
        getElement("new-note", HTMLElement).hidden = !this.#session.rendered?.rendering.canReroll;
        this.#doorKind.value = door?.kind ?? "";
        getElement("prop-kind", HTMLElement).textContent = formatTitle(prop?.kind ?? "");
    }

    /** Called when the user selects `cell` of `level`. Completes a pending move of a prop. */
    async handleSelection(level: number | undefined, cell: Point): Promise<void> {
        const target = this.#movedTarget;
        this.#movedTarget = undefined;
        this.#status.textContent = "";
        const isSameLevel = level === undefined || level === target?.level;
        if (target && isSameLevel) {
            await this.#submit({ edit: "move-prop", at: target.cell, to: cell }, target);
        }
    }

    get #cell(): Point {
        return this.#target?.cell ?? [0, 0];
    }

    /** Sets texts of the selected room. All the changes to one room form a single edit. */
    #editRoom(texts: { name?: string; note?: string }, gesture = "room text"): void {
        const { store } = this.#session;
        const { building } = store.project;
        const { level, cell, roomKey, room } = this.#target ?? {};
        if (room && cell && roomKey) {
            const previous = store.project.edits.find(
                ({ edit, ...origin }) =>
                    edit.edit === "room" &&
                    edit.level === level &&
                    origin.roomKey === roomKey &&
                    origin.building === building,
            );
            const edit = {
                ...previous?.edit,
                edit: "room",
                level,
                room: room.number,
                ...texts,
            } as const;
            const others = store.project.edits.filter((other) => other !== previous);
            store.edit(
                { ...store.project, edits: [...others, { edit, cell, roomKey, building }] },
                gesture,
            );
        }
    }

    /** Replaces the note of the selected room with another that its recipe can give it. */
    async #rerollNote(): Promise<void> {
        const { jobQueue, projectRevision } = this.#session;
        const { level = 1, room } = this.#target ?? {};
        const note =
            room &&
            (await jobQueue.run("composeNote", projectRevision, { level, number: room.number }));
        this.#status.textContent =
            note === null ? "The recipe has no other note for this room." : "";
        if (note) {
            this.#editRoom({ note }, "");
        }
    }

    /** Adds `change`, made at `target`, to the project, or shows why it does not fit the map. */
    async #submit(change: Edit, target = this.#target): Promise<void> {
        const { store, jobQueue, projectRevision } = this.#session;
        const edit = { ...change, level: target?.level };
        try {
            if (target && (await jobQueue.run("validateEdit", projectRevision, edit))) {
                const { cell, roomKey } = target;
                const { building } = store.project;
                this.#status.textContent = "";
                store.edit({
                    ...store.project,
                    edits: [...store.project.edits, { edit, cell, roomKey, building }],
                });
            }
        } catch (error) {
            // The library's message starts with the path of the edit's member.
            this.#status.textContent = getErrorMessage(error).replace(/^.*\[0\]\S*/, "That");
            this.showTarget(this.#target);
        }
    }
}
