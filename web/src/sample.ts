import type { Description } from "warren-maps";

import sampleCsv from "./hoard.csv?raw";
import { type Project, withFile } from "./project.js";

const SAMPLE_TABLE = new TextEncoder().encode(sampleCsv);

/** Supplies the sample table if the recipe has a table variable with no default and no setting. */
export function withSampleData(project: Project, { variables }: Description): Project {
    const tableVariable = variables.find(({ property }) => property?.type === "table-file");
    return tableVariable?.initial === "none" && !Object.hasOwn(project.settings, tableVariable.name)
        ? withFile(project, tableVariable.name, "hoard.csv", SAMPLE_TABLE)
        : project;
}
