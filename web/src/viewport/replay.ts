/** The slider and the play button that replay the generation of a map step by step. */
import { debounce, formatTitle, getElement, onClick } from "../dom.js";
import type { Session } from "../session.js";
import type { MapLayer } from "./map-layer.js";

const IDLE_DELAY_MS = 200;
const SPLIT_STEP_MS = 110;
const PASS_STEP_MS = 650;

/** Sets up the replay controls, which show their frames on `mapLayer`. */
export function setUpReplay(session: Session, mapLayer: MapLayer): void {
    const slider = getElement("replay-step", HTMLInputElement);
    const status = getElement("status", HTMLOutputElement);
    const button = onClick("play", () => (currentPlayback ? stopPlayback() : void startPlayback()));
    let stepLabels: string[] = [];
    /** Identifies the active playback loop, which exits when this changes. */
    let currentPlayback: object | undefined;

    function stopPlayback(): void {
        currentPlayback = undefined;
        button.textContent = "Watch it grow";
    }

    /** Shows the frame and the label of `step`. The last step is the finished map. */
    async function showStep(step: number): Promise<void> {
        const { rendered, jobQueue, viewport, showError } = session;
        const isFinished = step >= stepLabels.length - 1;
        slider.valueAsNumber = step;
        status.value = isFinished
            ? (rendered?.rendering.caption ?? "")
            : formatTitle(stepLabels[step] ?? "");
        slider.ariaValueText = isFinished ? "Finished" : status.value;
        if (isFinished || !rendered) {
            mapLayer.showReplayFrame(undefined);
            return;
        }
        const patch = await jobQueue
            .run("renderStep", rendered.project, step, viewport.fitSize)
            .catch(showError);
        if (
            patch &&
            rendered === session.rendered &&
            slider.valueAsNumber < stepLabels.length - 1
        ) {
            mapLayer.showReplayFrame(patch);
        }
    }

    /** Plays from the slider's position, or from the first step if the slider is at the end. */
    async function startPlayback(): Promise<void> {
        const playback = (currentPlayback = {});
        button.textContent = "Pause";
        let step = slider.valueAsNumber < stepLabels.length - 1 ? slider.valueAsNumber : 0;
        for (; step < stepLabels.length && currentPlayback === playback; step++) {
            const duration = stepLabels[step]?.startsWith("Pass:") ? PASS_STEP_MS : SPLIT_STEP_MS;
            await Promise.all([
                showStep(step),
                new Promise((resolve) => setTimeout(resolve, duration)),
            ]);
        }
        if (currentPlayback === playback) {
            stopPlayback();
        }
    }

    /** Fetches the steps of the rendered map and resets the slider. Worlds have no steps. */
    async function updateSteps(): Promise<void> {
        const { rendered, jobQueue, isBusy, error } = session;
        if (rendered && !isBusy && !error) {
            const labels = rendered.rendering.world
                ? []
                : await jobQueue.run("listSteps", rendered.project);
            if (labels && rendered === session.rendered) {
                stepLabels = labels;
                slider.max = String(Math.max(1, stepLabels.length - 1));
                slider.value = slider.max;
                slider.disabled = button.disabled = stepLabels.length < 2;
            }
        }
    }

    const scheduleStepUpdate = debounce(
        IDLE_DELAY_MS,
        () => void updateSteps().catch(session.showError),
    );
    slider.addEventListener("input", () => {
        stopPlayback();
        void showStep(slider.valueAsNumber);
    });
    session.on("edit", () => {
        stopPlayback();
        slider.disabled = button.disabled = true;
    });
    session.on("result", () => {
        void showStep(Math.max(stepLabels.length, Number(slider.max)));
        scheduleStepUpdate();
    });
}
