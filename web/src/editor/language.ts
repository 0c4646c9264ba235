/** Syntax highlighting and indentation for recipes. Validation is left to the core. */
import {
    HighlightStyle,
    StreamLanguage,
    type StringStream,
    syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface TokenizerState {
    depth: number;
    inComment: boolean;
    inValue: boolean;
}

/** Consumes a comment up to its terminator or the end of the line, and returns its token type. */
function readComment(stream: StringStream, state: TokenizerState): string {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) {
        stream.skipToEnd();
    }
    return "comment";
}

/** Consumes one token of a property value, and returns its type, or null if it is unstyled. */
function readValue(stream: StringStream): string | null {
    if (stream.match(/^("([^"\\]|\\.)*"?|'([^'\\]|\\.)*'?)/)) {
        return "string";
    }
    if (stream.match(/^(#\w+|[\d.]+(x[\d.]+)?%?)/)) {
        return "number";
    }
    if (stream.match(/^[\w.-]+/)) {
        return stream.peek() === "(" ? "keyword" : null;
    }
    stream.next();
    return "punctuation";
}

/** Consumes the next token and updates `state`. Returns its type, or null if it is unstyled. */
function readToken(stream: StringStream, state: TokenizerState): string | null {
    if (state.inComment || stream.match("/*")) {
        return readComment(stream, state);
    }
    if (stream.eatSpace()) {
        return null;
    }
    if (stream.match(/^[{};]/)) {
        state.depth = Math.max(0, state.depth + "};{".indexOf(stream.current()) - 1);
        state.inValue = false;
        return "punctuation";
    }
    // A name and a colon start a declaration, unless a "{" precedes the next ";" (a selector).
    if (!state.inValue && state.depth > 0 && stream.match(/^[\w-]+(?=\s*:[^{;]*(;|$))/)) {
        state.inValue = true;
        return stream.current().startsWith("--") ? "variableName" : "propertyName";
    }
    if (stream.match(/^--[\w-]+/)) {
        return "variableName";
    }
    return !state.inValue && stream.match(/^[\w.:&-]+/) ? "tagName" : readValue(stream);
}

export const recipeLanguage = StreamLanguage.define<TokenizerState>({
    startState: () => ({ depth: 0, inComment: false, inValue: false }),
    token: readToken,
    indent: (state, after, { unit }) => unit * (state.depth - Number(after.startsWith("}"))),
    languageData: {
        commentTokens: { block: { open: "/*", close: "*/" } },
        indentOnInput: /^\s*\}$/,
    },
});

export const recipeHighlighting = syntaxHighlighting(
    HighlightStyle.define([
        { tag: tags.comment, color: "#9d917c", fontStyle: "italic" },
        { tag: tags.tagName, color: "#e9a23b", fontWeight: "600" },
        { tag: tags.propertyName, color: "#9cc7d8" },
        { tag: tags.variableName, color: "#d5a6e6" },
        { tag: tags.keyword, color: "#f08f78" },
        { tag: tags.string, color: "#b5cc8a" },
        { tag: tags.number, color: "#f3d38b" },
        { tag: tags.punctuation, color: "#b0a48f" },
    ]),
);
