import type { Pointer } from "./exports.js";

type Container = unknown[] | Record<string, unknown>;

/**
 * Builds a JavaScript value from the calls that js/glue/value.h declares. Each call appends one
 * value to the innermost open array or object, or sets the root if none is open. Unlike JSON, this
 * formats and parses no numbers, and carries 64-bit integers exactly.
 */
export class ValueBuilder {
    readonly #readString: (pointer: Pointer) => string;
    /** Keys are C string literals, so each address is decoded only once. */
    readonly #keys = new Map<Pointer, string>();
    /** The open containers that enclose `#container`, outermost first. */
    readonly #ancestors: Container[] = [];
    /** The innermost open container. The root value is appended to an outer array. */
    #container: Container = [];
    /** The name of the next member that has a NULL key. */
    #dynamicKey = "";

    /** The functions of the import module "value". `key` is NULL except in an object. */
    readonly imports = {
        add_null: (key: Pointer) => this.#append(key, null),
        add_boolean: (key: Pointer, value: number) => this.#append(key, value !== 0),
        add_number: (key: Pointer, value: number) => this.#append(key, value),
        add_bigint: (key: Pointer, value: bigint) => this.#append(key, value),
        add_string: (key: Pointer, text: Pointer) =>
            this.#append(key, text ? this.#readString(text) : null),
        set_key: (name: Pointer) => {
            this.#dynamicKey = this.#readString(name);
        },
        open_array: (key: Pointer) => this.#open(key, []),
        open_object: (key: Pointer) => this.#open(key, {}),
        close: () => {
            this.#container = this.#ancestors.pop() ?? [];
        },
    };

    /** `readString` decodes the NUL-terminated string at an address in WebAssembly memory. */
    constructor(readString: (pointer: Pointer) => string) {
        this.#readString = readString;
    }

    /** Runs `emit`, and returns the root value that it added. Calls may nest. */
    build(emit: () => void): unknown {
        const [outerContainer, outerDepth] = [this.#container, this.#ancestors.length];
        const roots: unknown[] = [];
        this.#container = roots;
        try {
            emit();
            return roots[0];
        } finally {
            this.#container = outerContainer;
            this.#ancestors.length = outerDepth;
        }
    }

    /** Adds `value` to the innermost open container, under `key` if that is an object. */
    #append(key: Pointer, value: unknown): void {
        const container = this.#container;
        if (Array.isArray(container)) {
            container.push(value);
            return;
        }
        if (!key) {
            // An assignment would drop a member that is called "__proto__".
            const attributes = { enumerable: true, writable: true, configurable: true };
            Object.defineProperty(container, this.#dynamicKey, { value, ...attributes });
            return;
        }
        let name = this.#keys.get(key);
        if (name === undefined) {
            name = this.#readString(key);
            this.#keys.set(key, name);
        }
        container[name] = value;
    }

    /** Appends `container`, and makes it the innermost open container. */
    #open(key: Pointer, container: Container): void {
        this.#append(key, container);
        this.#ancestors.push(this.#container);
        this.#container = container;
    }
}
