// Putting the page together.
/* global element, button, format, label, withLabels, records, DataTable, commandLine, chooseMoment, momentPanel */
/* global heapCharts, allocationCharts, ageCharts, lockCharts, FlameGraph, holderTree, threadLanes */

const {chapters, runs} = JSON.parse(document.getElementById("data").textContent);
const flame = new FlameGraph(runs);

const FIGURES = {
    Heap: () => heapCharts(runs),
    Allocation: () => [flame.element, ...allocationCharts(runs)],
    Leaks: () => holderTree(runs),
    Promotions: () => ageCharts(runs),
    Threads: () => [...threadLanes(runs), ...lockCharts(runs)],
};

// The stacks are those of allocations, so the rows about locks lead nowhere.
function actionOf(row, chapter) {
    if ("tenuring_threshold" in row && row.id !== null)
        return button("Go", () => chooseMoment(runs.at(-1), `gc:${row.id}`, `After ${row.kind} collection ${row.id}`));
    if (chapter.title === "Threads" || !(row.class || row.method && "class" in row)) return null;
    return button("Stacks", () => flame.showStacks([row.method, row.via].filter(Boolean).join(" "), row.class ?? ""));
}

function recordView(table) {
    return element("dl", {class: "record"}, table.columns.map((column, i) => !column.isHidden && table.rows[0][i] !== null &&
        element("div", {}, element("dt", {}, label(column.name)), element("dd", {}, format(table.rows[0][i], column.unit)))));
}

function findingView(finding) {
    const term = (name, text, show = plain => plain) => text ? [element("dt", {}, name), element("dd", {}, show(text))] : [];
    return element("article", {class: "finding"}, element("h4", {}, finding.title), element("dl", {},
        term("At", finding.where, text => element("code", {}, text)), term("Why", finding.evidence), term("Try", finding.advice),
        term("SQL", finding.sql, commandLine), term("Run", finding.debug, commandLine)));
}

function sectionView(section, chapter) {
    const {kind, title, table} = section, heading = element("h3", {}, title);
    if (table.rows.length === 0) return section.empty ? [heading, element("p", {}, section.empty)] : [];
    const body = kind === "findings" ? records(table).map(findingView) :
        [kind === "record" ? recordView(table) : new DataTable(title, table, row => actionOf(row, chapter)).element];
    return [heading, ...body, section.note && element("p", {class: "note"}, withLabels(section.note))];
}

function chapterView(chapter) {
    return element("section", {id: chapter.title, tabindex: -1}, element("h2", {}, chapter.title),
                   chapter.notices.map(notice => element("p", {class: "notice"}, notice)),
                   FIGURES[chapter.title]?.(), chapter.sections.flatMap(section => sectionView(section, chapter)));
}

// It starts as the system has it.
function themeButton() {
    const root = document.documentElement, system = matchMedia("(prefers-color-scheme: dark)");
    const choose = isDark => {
        root.classList.toggle("dark", isDark);
        toggle.ariaPressed = isDark;
    };
    const toggle = button("Dark", () => choose(!root.classList.contains("dark")));
    system.onchange = () => choose(system.matches);
    system.onchange();
    return toggle;
}

const subject = runs.length > 1 ? `${runs[0].file} to ${runs[1].file}` : runs[0].program;
document.title = `${subject} - Tenure`;
document.body.append(
    element("nav", {}, element("h1", {}, subject), chapters.map(({title}) => element("a", {href: `#${title}`}, title)), themeButton()),
    element("main", {}, chapters.map(chapterView)), momentPanel);
