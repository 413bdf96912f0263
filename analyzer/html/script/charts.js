// Curves that can be pointed at and zoomed, drawn by dygraphs. Those of a group share their range of x.
/* global Dygraph, element, button, format, records, withoutPackage, chooseMoment */
/* exported heapCharts, allocationCharts, ageCharts, lockCharts */

const COLOURS = ["#0a84d0", "#e69f00", "#00a276", "#d55e00", "#cc79a7", "#56b4e9"];
const QUIET_COLOUR = "#8a949e";
const CHART_HELP = "Point to read, click for the commands that go there, drag to zoom. " +
    "By keyboard: ← → move, + and − zoom, 0 shows all, Enter chooses, Alt+M goes to the commands.";

class Chart {
    // Each row is x and a value for each of `series`. `moment` gives the run, the place and the words for a row, or null.
    constructor({title, series, rows, unit, xUnit = "millis", group = [], moment = () => null, marks = [], options = {}}) {
        Object.assign(this, {series, rows, unit, xUnit, group, moment, marks, options, position: 0});
        this.readout = element("p", {class: "readout", role: "status"});
        this.area = element("div", {class: "plot", tabindex: 0, role: "application", "aria-label": title});
        this.area.onkeydown = event => this.takeKey(event);
        this.whole = button("Show all", () => this.zoom(null), {hidden: ""});
        const key = series.map((name, i) => element("span", {class: "key", style: `--colour: ${this.colour(i)}`}, name));
        this.element = element("figure", {}, element("figcaption", {}, element("b", {}, title), key, this.whole), this.area, this.readout);
        group.push(this);
        new ResizeObserver(() => this.graph ? this.graph.resize() : this.start()).observe(this.area);
    }

    colour(index) {
        return this.series[index] === "capacity" ? QUIET_COLOUR : COLOURS[index % COLOURS.length];
    }

    start() {
        const styles = this.series.map((name, i) => [`s${i}`, name === "capacity" ? {fillGraph: false, strokePattern: [4, 3]} : {}]);
        this.graph = new Dygraph(this.area, this.rows, {
            labels: ["x", ...styles.map(([name]) => name)],
            series: Object.fromEntries(styles),
            colors: this.series.map((name, i) => this.colour(i)),
            legend: "never",
            includeZero: true,
            fillGraph: true,
            connectSeparatedPoints: true,
            strokeWidth: 1.5,
            gridLineColor: "#8883",
            axisLineColor: QUIET_COLOUR,
            axes: {
                x: {axisLabelFormatter: x => format(x, this.xUnit), drawGrid: false, axisLabelWidth: 70, pixelsPerLabel: 80,
                    labelsKMG2: this.xUnit === "bytes"},
                y: {axisLabelFormatter: y => format(y, this.unit), axisLabelWidth: 62, labelsKMG2: this.unit === "bytes"},
            },
            underlayCallback: (context, area, graph) => this.drawMarks(context, area, graph),
            highlightCallback: (event, x, points, row) => this.read(row),
            clickCallback: () => this.choose(),
            zoomCallback: (low, high) => this.zoom(this.graph.isZoomed("x") ? [low, high] : null),
            ...this.options,
        });
    }

    // Collections are a strip along the top, so that thousands of them do not hide the curve.
    drawMarks(context, area, graph) {
        for (const {x, kind} of this.marks) {
            context.fillStyle = kind === "minor" ? QUIET_COLOUR : COLOURS[3];
            context.fillRect(graph.toDomXCoord(x) - 1, area.y, 2, {minor: 5, full: 10}[kind] ?? area.h);
        }
    }

    read(position) {
        this.position = position;
        const [x, ...values] = this.rows[position];
        const parts = values.flatMap((value, i) => value === null ? [] : `${this.series[i]} ${format(value, this.unit)}`);
        this.readout.textContent = `${this.moment(position)?.words ?? format(x, this.xUnit)}: ${parts.join(", ")}`;
    }

    choose() {
        const moment = this.moment(this.position);
        if (moment) chooseMoment(moment.run, moment.place, moment.words);
    }

    zoom(range) {
        for (const chart of this.group) {
            chart.graph?.updateOptions({dateWindow: range});
            chart.whole.hidden = range === null;
        }
    }

    takeKey(event) {
        const [low, high] = this.graph.xAxisRange(), x = this.rows[this.position][0];
        const around = factor => this.zoom([x - (x - low) * factor, x + (high - x) * factor]);
        const step = event.shiftKey ? Math.ceil(this.rows.length / 20) : 1;
        const move = position => {
            this.read(Math.min(Math.max(position, 0), this.rows.length - 1));
            const to = this.rows[this.position][0], shift = to < low ? to - low : Math.max(to - high, 0);
            if (shift) this.zoom([low + shift, high + shift]);
            this.graph.setSelection(this.position);
        };
        const act = {
            ArrowLeft: () => move(this.position - step), ArrowRight: () => move(this.position + step),
            Home: () => move(0), End: () => move(Infinity), Enter: () => this.choose(),
            "+": () => around(0.5), "-": () => around(2), 0: () => this.zoom(null),
        }[event.key];
        if (!act || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        act();
    }
}

function momentOfSample(run, sample) {
    const side = {before_gc: "before", after_gc: "after"}[sample.moment];
    const collection = side && sample.kind && `, ${side} ${sample.kind} collection ${sample.gc_id} (${sample.cause}), which freed ` +
        `${format(sample.collected_bytes, "bytes")} and promoted ${format(sample.promoted_bytes, "bytes")}`;
    const event = sample.moment === "out_of_memory" ? ", at an OutOfMemoryError" : collection || "";
    return {run, place: side === "after" ? `gc:${sample.gc_id}` : `tick:${sample.tick}`,
            words: `At ${format(sample.time_ms, "millis")}, tick ${format(sample.tick, "count")}${event}`};
}

function marksOf(samples) {
    return samples.filter(sample => sample.moment === "after_gc" || sample.moment === "out_of_memory")
        .map(sample => ({x: sample.time_ms, kind: sample.moment === "after_gc" ? sample.kind : "error"}));
}

// `valuesOf` gives the values of a sample. With two runs, the first of each are drawn together.
function sampleChart(runs, settings, valuesOf) {
    const isPair = runs.length > 1;
    const points = runs.flatMap((run, which) => records(run.samples).map((sample, i, all) => ({run, which, sample, values: valuesOf(sample, i, all)})))
        .sort((a, b) => a.sample.time_ms - b.sample.time_ms);
    const rows = points.map(({which, sample, values}) => [sample.time_ms, ...isPair ? runs.map((run, i) => i === which ? values[0] : null) : values]);
    if (!points.some(({values}) => values[0] > (settings.least ?? 0))) return null;
    return new Chart({...settings, rows, series: isPair ? ["old", "new"] : settings.series,
                      marks: isPair ? [] : marksOf(points.map(point => point.sample)),
                      moment: position => momentOfSample(points[position].run, points[position].sample)}).element;
}

const GAUGES = {
    native: ["Native memory of Unsafe and zlib", "bytes"], mapping: ["Mapped files", "bytes"],
    descriptor: ["Open descriptors", "count"], thread: ["Threads", "count"],
    loader: ["Reachable class loaders", "count"], class: ["Classes of custom loaders", "count"],
};

function gaugeCharts(run, group) {
    const levels = records(run.gauges), samples = records(run.samples);
    return Object.entries(GAUGES).map(([gauge, [title, unit]]) => {
        const rows = levels.filter(level => level.gauge === gauge).map(level => [level.time_ms, level.level]);
        const moment = position => momentOfSample(run, samples.find(sample => sample.time_ms >= rows[position][0]) ?? samples.at(-1));
        return rows.length ? new Chart({title, unit, rows, group, moment, series: ["level"], options: {stepPlot: true}}).element : null;
    });
}

function withHelp(charts, note = "") {
    const drawn = charts.flat().filter(Boolean);
    return drawn.length ? [element("p", {class: "note help"}, `${CHART_HELP} ${note}`), ...drawn] : [];
}

function heapCharts(runs) {
    const group = [];
    const space = (title, name) => {
        // A capacity far above the curve would flatten it.
        const samples = records(runs[0].samples), most = column => samples.reduce((top, sample) => Math.max(top, sample[column]), 0);
        const names = most(`${name}_capacity`) <= 10 * most(name) ? [name, `${name}_capacity`] : [name];
        return sampleChart(runs, {title, unit: "bytes", group, least: name === "direct" ? 1 << 20 : 0, series: ["used", "capacity"].slice(0, names.length)},
                           sample => names.map(column => sample[column]));
    };
    const spaces = [space("Eden", "eden"), space("Survivor spaces", "survivors"), space("Old generation", "old"),
                    space("Metaspace", "metaspace"), space("Direct memory", "direct")];
    return runs.length > 1 ? withHelp(spaces) : withHelp([spaces, gaugeCharts(runs[0], group)],
        "Short marks are minor collections, longer ones full, and a line is an OutOfMemoryError.");
}

// Samples come at any distance, even none, so a rate is taken over no less than a two-hundredth of the run.
function rateChart(runs, settings, counter) {
    let earlier = 0;
    return sampleChart(runs, {...settings, series: ["per second"]}, (sample, i, all) => {
        const shortest = (all.at(-1).time_ms - all[0].time_ms) / 200;
        if (i === 0) earlier = 0;
        while (earlier + 1 < i && sample.time_ms - all[earlier + 1].time_ms >= shortest) earlier++;
        return [1000 * (sample[counter] - all[earlier][counter]) / Math.max(sample.time_ms - all[earlier].time_ms, shortest, 1e-6)];
    });
}

// `rows` are records. Each x gets a row, with a column for each of `keys`.
function pivot(rows, keys, x, key, value, absent) {
    const byX = new Map();
    for (const row of rows) {
        if (!byX.has(row[x])) byX.set(row[x], [row[x], ...keys.map(() => absent)]);
        byX.get(row[x])[1 + keys.indexOf(row[key])] = row[value];
    }
    return [...byX.values()].sort((a, b) => a[0] - b[0]);
}

function siteChart(run) {
    const points = records(run.site_curves);
    const names = new Map(points.map(point => [point.place, `${withoutPackage(point.site)} ${withoutPackage(point.class ?? "")}`]));
    return points.length ? new Chart({
        title: "Reachable bytes of the sites that held most, by bytes allocated", series: [...names.values()], unit: "bytes", xUnit: "bytes",
        rows: pivot(points, [...names.keys()], "clock", "place", "live_bytes", null), options: {fillGraph: false},
    }).element : null;
}

function allocationCharts(runs) {
    return withHelp([rateChart(runs, {title: "Allocation rate", unit: "bytes"}, "allocated_bytes"), runs.length === 1 && siteChart(runs[0])]);
}

function ageCharts([run]) {
    const entries = records(run.ages), ages = [...new Set(entries.map(entry => entry.age))].sort((a, b) => a - b);
    const rows = pivot(entries, ages, "gc_id", "age", "bytes", 0);
    const thresholds = new Map(entries.map(entry => [entry.gc_id, entry.tenuring_threshold]));
    const moment = position => {
        const id = rows[position][0];
        return {run, place: `gc:${id}`, words: `After collection ${id}, with a tenuring threshold of ${thresholds.get(id)}`};
    };
    return withHelp([rows.length > 1 && new Chart({
        title: "The survivor space after each collection", series: ages.map(age => `age ${age}`), rows, moment, unit: "bytes", xUnit: "plain",
        options: {stackedGraph: true, fillAlpha: 0.5},
    }).element]);
}

function lockCharts(runs) {
    const group = [];
    return withHelp([rateChart(runs, {title: "Monitors entered", unit: "count", group}, "lock_enters"),
                     rateChart(runs, {title: "Monitors found taken", unit: "count", group}, "lock_blocks")]);
}
