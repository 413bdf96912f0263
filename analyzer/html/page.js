"use strict";

function sortBy(header) {
    const table = header.closest("table");
    const numeric = header.classList.contains("number");
    const descending = header.ariaSort ? header.ariaSort === "ascending" : numeric;
    const key = row => row.cells[header.cellIndex];
    const number = row => Number(key(row).dataset.value ?? -Number.MAX_VALUE);
    const compare = numeric ? (a, b) => number(a) - number(b)
                            : (a, b) => key(a).textContent.localeCompare(key(b).textContent);
    const rows = [...table.tBodies[0].rows].sort((a, b) => descending ? compare(b, a) : compare(a, b));
    for (const row of rows) table.tBodies[0].append(row);
    for (const other of table.tHead.rows[0].cells) other.ariaSort = null;
    header.ariaSort = descending ? "descending" : "ascending";
}

for (const header of document.querySelectorAll(".sortable th")) header.onclick = () => sortBy(header);

const ROW_HEIGHT = 19;
const flame = document.getElementById("flame");
const boxes = [...flame.children].map(element => {
    const [depth, start, bytes] = element.dataset.box.split(",").map(Number);
    return {element, depth, start, end: start + bytes, name: element.textContent};
});

// Stretches one box over the whole width, with its callers above it and its callees below.
function zoom(focus) {
    const width = Math.max(focus.end - focus.start, 1);
    let deepest = 0;
    for (const box of boxes) {
        const start = Math.max(box.start, focus.start);
        const share = (Math.min(box.end, focus.end) - start) / width;
        box.element.hidden = share <= 0;
        if (box.element.hidden) continue;
        box.element.style.left = `${100 * (start - focus.start) / width}%`;
        box.element.style.width = `${100 * share}%`;
        box.element.textContent = share > 0.3 ? box.name : box.name.replace(/^([a-z]\w*\.)+/, "");
        deepest = Math.max(deepest, box.depth);
    }
    flame.style.height = `${(deepest + 1) * ROW_HEIGHT}px`;
}

for (const box of boxes) {
    const percent = (100 * (box.end - box.start) / Math.max(boxes[0].end, 1)).toFixed(1);
    box.element.title = `${box.name}\n${box.element.dataset.size}, ${percent}%`;
    box.element.style.top = `${box.depth * ROW_HEIGHT}px`;
    box.element.onclick = () => zoom(box);
}
zoom(boxes[0]);
