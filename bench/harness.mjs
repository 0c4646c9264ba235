// The JavaScript counterpart of bench.h. Warren and its peer are timed in alternating rounds, and
// each is reported by its minimum CPU time per call.
const ROUND_SECONDS = 0.05;
const MAX_ROUNDS = 25;
const MIN_ROUNDS = 3;
const ROW_SECONDS = 4;

/** Returns the user and system CPU time of this process. */
export function getCpuSeconds() {
    const { user, system } = process.cpuUsage();
    return (user + system) * 1e-6;
}

/**
 * Wraps `run(seed)` in a timer: `(firstSeed, callCount)` returns the CPU seconds of those calls.
 */
export const createTimer = (run) => (firstSeed, callCount) => {
    const start = getCpuSeconds();
    for (let i = 0; i < callCount; i++) {
        run(firstSeed + i);
    }
    return getCpuSeconds() - start;
};

/** Times one round, doubling `candidate.callCount` until the round is long enough to measure. */
function timeRound(candidate) {
    const seconds = candidate.time(candidate.nextSeed, candidate.callCount);
    candidate.nextSeed += candidate.callCount;
    if (seconds < ROUND_SECONDS / 2) {
        candidate.callCount *= 2;
        timeRound(candidate);
    } else {
        candidate.bestSeconds = Math.min(candidate.bestSeconds, seconds / candidate.callCount);
    }
}

/** Formats `seconds` in µs or ms, to three significant digits. */
export function formatDuration(seconds) {
    const [factor, unit] = seconds < 1e-3 ? [1e6, "µs"] : [1e3, "ms"];
    return `${Number((seconds * factor).toPrecision(3))} ${unit}`;
}

/** Returns whether the name `job` contains $BENCH_ONLY. */
export function isJobSelected(job) {
    return job.includes(process.env.BENCH_ONLY ?? "");
}

/**
 * Times the timers `warren` and `peer.time`, and prints a table row. `target` is the required
 * speedup.
 */
export function runBenchmark({ job, warren, peer, target }) {
    if (!isJobSelected(job)) {
        return;
    }
    const timers = peer ? [warren, peer.time] : [warren];
    const candidates = timers.map((time) => ({
        time,
        callCount: 1,
        nextSeed: 1,
        bestSeconds: Infinity,
    }));
    const deadline = getCpuSeconds() + ROW_SECONDS;
    for (let i = 0; i < MAX_ROUNDS && (i < MIN_ROUNDS || getCpuSeconds() < deadline); i++) {
        candidates.forEach(timeRound);
    }
    const [warrenSeconds, peerSeconds] = candidates.map(({ bestSeconds }) => bestSeconds);
    const ratio = peerSeconds / warrenSeconds;
    const peerColumns = peer
        ? `${peer.name}: ${formatDuration(peerSeconds)} | ${ratio.toFixed(1)}x`
        : " | ";
    const targetColumn = target ? `${target}x${ratio < target ? ", missed" : ""}` : "";
    console.log(`| ${job} | ${formatDuration(warrenSeconds)} | ${peerColumns} | ${targetColumn} |`);
}
