/** The typeface of maps, which the document and each worker must register for their canvases. */
import metadata from "@fontsource/gentium-book-plus/unicode.json";

const FAMILY = "Gentium Book Plus";

const urlsByPath = import.meta.glob<string>(
    "../../node_modules/@fontsource/gentium-book-plus/files/*.woff2",
    { query: "?url", import: "default", eager: true, exhaustive: true },
);

/**
 * Adds every face of the typeface to `fonts`, and waits for them to load, because a canvas does not
 * wait. A face that fails to load leaves its characters to the fallback fonts.
 */
export async function loadTypeface(fonts: FontFaceSet): Promise<void> {
    const unicodeRanges: Record<string, string> = metadata;
    const faces = Object.entries(urlsByPath).map(([path, url]) => {
        const [, subset = "", weight = "", style = ""] =
            /plus-([a-z-]+)-(\d+)-(\w+)\.woff2$/.exec(path) ?? [];
        const unicodeRange = unicodeRanges[subset] ?? "";
        const face = new FontFace(FAMILY, `url("${url}")`, { weight, style, unicodeRange });
        fonts.add(face);
        return { face, subset };
    });
    // The other subsets load when a text first needs them.
    const latinFaces = faces.filter(({ subset }) => subset === "latin");
    await Promise.allSettled(latinFaces.map(({ face }) => face.load()));
}
