// Elements, numbers and names. A program's text enters the page only as a text node or an attribute's value.
/* exported element, button, field, format, label, withLabels, withoutPackage, records, debounce */

function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== null && value !== undefined) made.setAttribute(name, value);
    }
    made.append(...children.flat().filter(child => child !== null && child !== undefined && child !== false));
    return made;
}

function button(text, act, attributes = {}) {
    const made = element("button", {type: "button", ...attributes}, text);
    made.onclick = act;
    return made;
}

function field(text, control) {
    return element("label", {}, `${text} `, control);
}

function scaled(value, step, units) {
    let unit = 0;
    for (; Math.abs(value) >= step - 0.5 && unit + 1 < units.length; unit++) value /= step;
    return `${value.toFixed(unit > 0 && Math.abs(value) < 99.95 ? 1 : 0)} ${units[unit]}`;
}

const FORMATS = {
    plain: value => String(value),
    count: value => Math.round(value).toLocaleString("en"),
    bytes: value => scaled(value, 1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB"]),
    percent: value => `${value.toFixed(1)}%`,
    nanos: value => scaled(value, 1000, ["ns", "µs", "ms", "s"]),
    millis: value => Math.abs(value) >= 1000 ? `${Number((value / 1000).toFixed(3))} s` : `${Number(value.toFixed(2))} ms`,
};

function format(value, unit) {
    if (typeof value !== "number") return value ?? "";
    const base = unit.replace("Change", "");
    return (base !== unit && value > 0 ? "+" : "") + FORMATS[base](value);
}

const LABELS = {
    already_dead: "Already dead", arg: "Passed on", at_end: "At the end", by_age: "Promoted by age",
    collected_bytes: "Freed", died_soon: "Died soon after", full_gc: "By a full collection", full_gcs: "Full collections",
    global: "Escaped", held_bytes: "Held", id: "Number", kept_bytes: "Kept near the end", live_bytes: "Reachable at exit",
    made_at: "Lock made at", max_lifetime: "Longest lifetime", max_time: "Longest wait", median_under: "Median under",
    min_lifetime: "Shortest lifetime", minor_gcs: "Minor collections", none: "Never escaped", old_after: "Old afterwards",
    overflow: "By overflow", overflow_bytes: "Overflowed", peak_live_bytes: "Most reachable at once", percent: "Share",
    promoted_bytes: "Promoted", short_lived_percent: "Short-lived", static: "Static verdict", survived_bytes: "Survived",
    time_ms: "Time (ms)", wait_time: "Waited",
};

function label(name) {
    return LABELS[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

// For a note that names columns as SQL does.
function withLabels(text) {
    return text.replace(/\b[a-z]+(_[a-z]+)+\b/g, name => `“${label(name)}”`);
}

function withoutPackage(name) {
    return name.replace(/(?<![\w.$])([a-z]\w*\.)+(?=[A-Z])/g, "");
}

function records(table) {
    return table.rows.map(row => Object.fromEntries(table.columns.map((column, i) => [column.name, row[i]])));
}

function debounce(act) {
    let timer;
    return () => {
        clearTimeout(timer);
        timer = setTimeout(act, 100);
    };
}
