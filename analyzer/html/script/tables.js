// A table that sorts and filters all its rows, and draws those in view.
/* global element, button, field, format, label, withoutPackage, debounce */
/* exported DataTable */

const ROW_HEIGHT = 26, ROWS_DRAWN = 40, ROWS_MEASURED = 200, ROWS_PRINTED = 2000, WIDEST_COLUMN = 34;
const collator = new Intl.Collator("en", {numeric: true});

class DataTable {
    // `actionOf` gives a row's button from the values of its columns, or null.
    constructor(title, table, actionOf) {
        this.columns = table.columns.map((column, index) => ({...column, index}))
            .filter(column => !column.isHidden && column.name !== "bar" && table.rows.some(row => row[column.index] !== null));
        this.rows = table.hasRest ? table.rows.slice(0, -1) : table.rows;
        this.shown = this.rows;
        const action = row => actionOf(Object.fromEntries(table.columns.map((column, i) => [column.name, row[i]])));
        this.action = this.rows.slice(0, ROWS_DRAWN).some(action) ? action : null;
        this.body = element("tbody");
        this.count = element("span", {class: "note", role: "status"});
        this.grid = element("table", {"aria-label": title}, element("thead", {}, this.headings()), this.body,
                            table.hasRest && element("tfoot", {}, this.rowOf(table.rows.at(-1))));
        this.window = element("div", {class: "scroll", tabindex: 0, role: "region", "aria-label": title}, this.grid);
        this.window.onscroll = () => this.draw();
        this.element = element("div", {class: "table"}, this.controls(), this.window);
        addEventListener("beforeprint", () => this.drawForPrint());
        addEventListener("afterprint", () => this.draw(true));
        this.draw(true);
    }

    controls() {
        if (this.rows.length <= 10) return null;
        const input = element("input", {type: "search"});
        input.oninput = debounce(() => {
            this.words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
            this.arrange();
        });
        return element("p", {class: "controls"}, field("Filter", input), this.count);
    }

    headings() {
        const cells = this.columns.map(column => {
            column.isNumber = this.rows.every(row => typeof row[column.index] !== "string");
            const longest = column.isNumber ? 7 : this.rows.slice(0, ROWS_MEASURED).reduce((most, row) => Math.max(most, this.text(row, column).length), 0);
            const cell = element("th", {scope: "col", class: column.isNumber ? "number" : null});
            cell.style.minWidth = `${Math.min(longest, WIDEST_COLUMN)}ch`;
            cell.append(button(label(column.name), () => this.sortBy(column, cell)));
            return cell;
        });
        return element("tr", {}, this.action && element("td", {class: "action"}), cells);
    }

    text(row, column) {
        return withoutPackage(format(row[column.index], column.unit));
    }

    sortBy(column, heading) {
        const descends = heading.ariaSort ? heading.ariaSort === "ascending" : column.isNumber;
        for (const other of heading.parentNode.children) other.ariaSort = null;
        heading.ariaSort = descends ? "descending" : "ascending";
        const compare = column.isNumber ? (a, b) => a - b : collator.compare;
        const keyed = this.rows.map(row => [column.isNumber || row[column.index] === null ? row[column.index] : this.text(row, column), row]);
        keyed.sort(([a], [b]) => a === null || b === null ? (a === null) - (b === null) : descends ? compare(b, a) : compare(a, b));
        this.rows = keyed.map(([, row]) => row);
        this.arrange();
    }

    arrange() {
        const matches = row => {
            const text = this.columns.map(column => row[column.index]).join(" ").toLowerCase();
            return this.words.every(word => text.includes(word));
        };
        this.shown = this.words?.length ? this.rows.filter(matches) : this.rows;
        this.window.scrollTop = 0;
        this.draw(true);
    }

    rowOf(row, position) {
        const cells = this.columns.map(column => {
            const value = row[column.index];
            const cell = element("td", {class: column.isNumber ? "number" : null, title: value}, this.text(row, column));
            if (column.unit === "percent") cell.style.setProperty("--share", `${value ?? 0}%`);
            return cell;
        });
        const action = this.action && element("td", {class: "action"}, this.action(row));
        return element("tr", {"aria-rowindex": position}, action, cells);
    }

    // Rows that stay in view keep their elements, and so the focus.
    draw(afresh = false) {
        const first = Math.max(Math.floor(this.window.scrollTop / ROW_HEIGHT) - ROWS_DRAWN / 4, 0);
        const end = Math.min(first + ROWS_DRAWN, this.shown.length);
        if (afresh) {
            this.body.replaceChildren(element("tr", {"aria-hidden": true}), element("tr", {"aria-hidden": true}));
            this.drawn = new Map();
            this.grid.ariaRowCount = this.shown.length + 1;
            this.count.textContent = `${format(this.shown.length, "count")} of ${format(this.rows.length, "count")} rows`;
        }
        for (const [index, row] of this.drawn) {
            if (index >= first && index < end) continue;
            row.remove();
            this.drawn.delete(index);
        }
        for (let index = first; index < end; index++) {
            if (this.drawn.has(index)) continue;
            this.drawn.set(index, this.rowOf(this.shown[index], index + 2));
            (this.drawn.get(index - 1) ?? this.body.firstChild).after(this.drawn.get(index));
        }
        this.body.firstChild.style.height = `${first * ROW_HEIGHT}px`;
        this.body.lastChild.style.height = `${Math.max(this.shown.length - end, 0) * ROW_HEIGHT}px`;
    }

    drawForPrint() {
        this.body.replaceChildren(...this.shown.slice(0, ROWS_PRINTED).map(row => this.rowOf(row)));
        if (this.shown.length > ROWS_PRINTED)
            this.count.textContent = `The first ${format(ROWS_PRINTED, "count")} of ${format(this.shown.length, "count")} rows`;
    }
}
