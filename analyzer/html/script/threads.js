// A lane for each thread, along the ticks of the run.
/* global element, format, chooseMoment */
/* exported threadLanes */

const STATES = [["running", "#00a276"], ["ready to run", "#9fdcc6"], ["blocked", "#d55e00"], ["waiting", "#8a949e55"]];
const LANE_HEIGHT = 15;

function sharesAt(lane, step) {
    return STATES.map((state, i) => parseInt(lane.shares[step * STATES.length + i], 16));
}

function paintLane(canvas, lane) {
    const context = canvas.getContext("2d");
    for (let step = 0; step < canvas.width; step++) {
        let top = 0;
        sharesAt(lane, step).forEach((share, i) => {
            context.fillStyle = STATES[i][1];
            context.fillRect(step, top, 1, share);
            top += share;
        });
    }
}

function laneRow(run, lane, readout) {
    const steps = lane.shares.length / STATES.length, {first, last} = run.threads;
    const totals = STATES.map(([name], i) => `${name} ${format(100 * lane.ticks[i] / Math.max(last - first, 1), "percent")}`).join(", ");
    const canvas = element("canvas", {width: steps, height: LANE_HEIGHT, tabindex: 0, role: "application", "aria-label": `${lane.name}: ${totals}`});
    paintLane(canvas, lane);
    let step = 0;
    const tick = () => Math.round(first + (last - first) * step / steps);
    const words = () => {
        const states = STATES.filter((state, i) => sharesAt(lane, step)[i] > 0).map(([name]) => name);
        return `At tick ${format(tick(), "count")}, ${lane.name} is ${states.join(", and ") || "not alive"}`;
    };
    const move = to => {
        step = Math.min(Math.max(to, 0), steps - 1);
        readout.textContent = `${words()}. Of the whole: ${totals}.`;
    };
    canvas.onpointermove = event => move(Math.floor(steps * event.offsetX / canvas.clientWidth));
    canvas.onfocus = () => move(step);
    canvas.onclick = () => chooseMoment(run, `tick:${tick()}`, words());
    canvas.onkeydown = event => {
        const distance = {ArrowLeft: -1, ArrowRight: 1}[event.key];
        if (distance) move(step + distance * (event.shiftKey ? steps / 20 : 1));
        if (event.key === "Enter") canvas.onclick();
    };
    return [element("span", {title: `${lane.name}, thread ${lane.id}`}, lane.name), canvas];
}

function threadLanes([run]) {
    const {lanes, threads} = run.threads, readout = element("p", {class: "readout", role: "status"});
    const key = STATES.map(([name, colour]) => element("span", {class: "key", style: `--colour: ${colour}`}, name));
    const choice = threads > lanes.length ? `These are the ${lanes.length} of ${format(threads, "count")} that had most turns. ` : "";
    return lanes.length === 0 ? [] : [
        element("figure", {}, element("figcaption", {}, element("b", {}, "Threads through the run"), key),
                element("div", {class: "scroll lanes"}, lanes.flatMap(lane => laneRow(run, lane, readout))), readout),
        element("p", {class: "note"}, `${choice}The axis is in ticks, so time in which every thread waits has no width. ` +
                "A thread counts as blocked or waiting until it runs again."),
    ];
}
