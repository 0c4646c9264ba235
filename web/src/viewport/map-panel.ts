/** Connects the viewport's layers and tools to the session. */
import { getElement } from "../dom.js";
import type { RecipePane } from "../editor/pane.js";
import type { KeyPane } from "../panel/key.js";
import { setUpStatusIndicators } from "../panel/status.js";
import type { RenderedMap, Session } from "../session.js";
import { Inspector } from "./inspector.js";
import { MapLayer } from "./map-layer.js";
import { setUpReplay } from "./replay.js";
import { Sketcher } from "./sketcher.js";
import { WorldLayer } from "./world-layer.js";

/** Keeps the panel's `aria-busy` true until the latest edit is entirely drawn. */
function setUpAriaBusy(session: Session, worldLayer: WorldLayer): void {
    const panel = getElement("map-panel", HTMLElement);
    const updateAriaBusy = (): void =>
        void (panel.ariaBusy = String(session.isBusy || worldLayer.hasStaleTiles));
    worldLayer.onProgress = updateAriaBusy;
    session.on("edit", updateAriaBusy);
    session.on("result", updateAriaBusy);
}

/** Creates the layers, tools and replay controls, and passes each new map to them. */
export function setUpMapPanel(session: Session, pane: RecipePane, keyPane: KeyPane): void {
    const { viewport } = session;
    const mapLayer = new MapLayer(session);
    const worldLayer = new WorldLayer(session);
    let rendered: RenderedMap | undefined;

    function selectTool(): void {
        viewport.tool = sketcher.isActive ? sketcher : inspector;
        viewport.repaint();
    }

    session.on("result", () => {
        if (rendered !== session.rendered) {
            rendered = session.rendered;
            mapLayer.setMap(rendered?.rendering.world ? undefined : rendered);
            worldLayer.setMap(rendered);
            selectTool();
        } else if (session.error?.code) {
            // The failed edit may have cancelled the detail job of the map that is still displayed.
            mapLayer.onMove();
        }
    });
    const inspector = new Inspector(session, pane, keyPane, worldLayer);
    const sketcher = new Sketcher(session, () => {
        selectTool();
        inspector.clearSelection();
    });
    viewport.layers.push(mapLayer.paint, worldLayer.paint, inspector.paint, sketcher.paint);
    viewport.onMove = () => {
        mapLayer.onMove();
        worldLayer.onMove();
    };
    setUpReplay(session, mapLayer);
    setUpStatusIndicators(session);
    setUpAriaBusy(session, worldLayer);
}
