/** The category of an error. The values correspond to `warren_status` in the C library. */
export type ErrorCode = "input" | "usage" | "impossible" | "limit" | "memory" | "output";

/** A message about a location in a file: an error or a warning, as plain data. */
export interface Diagnostic {
    /** The message without its source location. */
    readonly reason: string;
    /** The name of the file that contains the error, or "" if there is none. */
    readonly file: string;
    /** The 1-based line number, or 0 if unknown. */
    readonly line: number;
    /** The 1-based column in Unicode code points, or 0 if unknown. */
    readonly column: number;
    /** The length of the erroneous text, in code points. */
    readonly length: number;
    /** The diagnostic as the command prints it: location, message and underlined source line. */
    readonly report: string;
}

/** The details of an error, as plain data. */
export interface Failure extends Diagnostic {
    readonly code: ErrorCode;
}

/** The error that the library throws. Its message is `FILE:LINE:COLUMN: reason`. */
export class WarrenError extends Error implements Failure {
    override readonly name = "WarrenError";
    declare readonly code: ErrorCode;
    declare readonly reason: string;
    declare readonly file: string;
    declare readonly line: number;
    declare readonly column: number;
    declare readonly length: number;
    declare readonly report: string;

    /** @internal */
    constructor(failure: Failure) {
        const location = [failure.file, failure.line, failure.column].filter(Boolean).join(":");
        super(location ? `${location}: ${failure.reason}` : failure.reason);
        Object.assign(this, failure);
    }
}

/** Creates an error for a failure that is detected in JavaScript. @internal */
export function createError(code: ErrorCode, reason: string, file = "", line = 0): WarrenError {
    const location = [file, line].filter(Boolean).join(":");
    const report = `${location && `${location}: `}error: ${reason}\n`;
    return new WarrenError({ code, reason, file, line, column: 0, length: 0, report });
}
