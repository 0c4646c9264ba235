/** Reads the files and directories that are picked or dropped. They are never uploaded. */
import { getElement, onClick } from "../dom.js";
import type { Session } from "../session.js";
import { importFiles, type InputFile } from "./import.js";

/** The core's limit on the size of a file. */
const MAX_FILE_MEGABYTES = 1024;

/** In a directory, only files with these extensions are read. */
const SUPPORTED_FILE_PATTERN = /\.(css|png|txt|csv|tsv|json|geojson)$/i;

/** Reads `file` under the name `name`. Throws if it is larger than `MAX_FILE_MEGABYTES`. */
export async function readFile(file: File, name = file.name): Promise<InputFile> {
    if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) {
        throw new Error(`${name} is larger than ${MAX_FILE_MEGABYTES} MB, the limit for a file.`);
    }
    return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Reads the file `entry`, or the supported files below that directory, named by their paths. */
async function readEntry(entry: FileSystemEntry): Promise<InputFile[]> {
    if (entry.isFile) {
        const file = await new Promise<File>((resolve, reject) =>
            (entry as FileSystemFileEntry).file(resolve, reject),
        );
        return [await readFile(file, entry.fullPath.slice(1))];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const files: InputFile[] = [];
    for (;;) {
        const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
            reader.readEntries(resolve, reject),
        );
        if (batch.length === 0) {
            return files;
        }
        const supported = batch.filter(
            ({ isDirectory, name }) => isDirectory || SUPPORTED_FILE_PATTERN.test(name),
        );
        files.push(...(await Promise.all(supported.map(readEntry))).flat());
    }
}

/** Starts to read every dropped item, which is possible only during the drop event. */
function readDroppedItems({ items }: DataTransfer): Promise<InputFile[]>[] {
    return [...items].map(async (item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry?.isDirectory ? readEntry(entry) : file ? [await readFile(file)] : [];
    });
}

/** Makes the button `pick-<id>` open the file picker `id`, and imports the chosen files. */
function setUpPicker(id: string, importAll: (files: Promise<InputFile>[]) => void): void {
    const picker = getElement(id, HTMLInputElement);
    onClick(`pick-${id}`, () => picker.click());
    picker.onchange = () => {
        const files = [...(picker.files ?? [])].filter(
            ({ name }) => !picker.webkitdirectory || SUPPORTED_FILE_PATTERN.test(name),
        );
        importAll(files.map((file) => readFile(file, file.webkitRelativePath || file.name)));
        picker.value = "";
        picker.closest("dialog")?.close();
    };
}

/** Accepts files from the Open dialog, and those dropped anywhere on the page. */
export function setUpFileInput(session: Session): void {
    const importAll = (files: Promise<InputFile | InputFile[]>[]): void =>
        void Promise.all(files)
            .then((results) => importFiles(session, results.flat()))
            .catch(session.showError);
    setUpPicker("files", importAll);
    setUpPicker("directory", importAll);
    for (const type of ["dragover", "dragleave", "drop"] as const) {
        const handleEvent = (event: DragEvent): void => {
            if (event.dataTransfer?.types.includes("Files")) {
                event.preventDefault();
                event.stopPropagation();
                document.body.classList.toggle("dropping", type === "dragover");
                if (type === "drop") {
                    importAll(readDroppedItems(event.dataTransfer));
                }
            }
        };
        // The capture phase prevents the editor from inserting a dropped file as text.
        addEventListener(type, handleEvent, { capture: true });
    }
}
