// The flame graph.
/* global element, field, format, withoutPackage, debounce, StackTree */
/* exported FlameGraph */

const BOX_HEIGHT = 20, NARROWEST_BOX = 2, NARROWEST_NAMED_BOX = 24;

function choice(...texts) {
    return element("select", {}, texts.map(text => element("option", {}, text)));
}

class FlameGraph {
    constructor(runs) {
        this.tree = new StackTree(runs);
        this.inputs = {
            measure: choice("Allocated", "Promoted", "Still reachable"), direction: choice("Callees", "Callers"), run: choice("New", "Old"),
            method: element("input", {type: "search"}), type: element("input", {type: "search"}), folds: element("input", {type: "checkbox"}),
        };
        const {measure, direction, run, method, type, folds} = this.inputs;
        this.isPair = runs.length > 1;
        const controls = element("p", {class: "controls"}, field("Bytes", measure), this.isPair && field("Widths of", run), field("Show", direction),
                                 field("Methods", method), field("Class", type), field("Fold code that is not mine", folds));
        controls.oninput = debounce(() => this.update());
        this.status = element("p", {class: "readout", role: "status"});
        this.area = element("div", {id: "flame"});
        this.element = element("div", {}, element("h3", {}, "Bytes by call stack"), controls, this.status,
                               element("div", {class: "flame-window"}, this.area), element("p", {class: "note"}, this.note()));
        this.update();
        new ResizeObserver(() => this.area.clientWidth !== this.width && this.draw()).observe(this.area);
    }

    note() {
        return (this.isPair ? "Red has grown and blue has shrunk. " : "Your own code is orange, and the class allocated is blue. ") +
            "Click a box to zoom in, and one above it to zoom out; the arrow keys move. " +
            "“Still reachable” is at the first OutOfMemoryError, or else at the end of main. " +
            "Stacks too small to draw are counted in their callers, and no search finds them.";
    }

    showStacks(method, type) {
        this.inputs.method.value = method;
        this.inputs.type.value = type;
        this.update();
        this.element.scrollIntoView();
        this.area.firstChild.focus({preventScroll: true});
    }

    update() {
        const {measure, direction, run, method, type, folds} = this.inputs;
        this.run = this.isPair ? 1 - run.selectedIndex : 0;
        this.path = [this.tree.view({measure: measure.selectedIndex, method: method.value.trim(), type: type.value.trim(),
                                     isUpwards: direction.selectedIndex === 1, foldsOthers: folds.checked})];
        this.all = this.tree.root.bytes[this.run][measure.selectedIndex];
        this.read(this.path[0]);
        this.draw();
    }

    describe(box) {
        const bytes = box.weights[this.run];
        const name = box === this.path[0] && bytes !== this.all ? "Stacks that match" : box.name;
        const change = this.isPair ? `; ${format(box.weights[1] - box.weights[0], "bytesChange")} from old to new` : "";
        return `${name}: ${format(bytes, "bytes")}, ${format(100 * bytes / Math.max(this.all, 1), "percent")} of all${change}`;
    }

    read(box) {
        this.status.textContent = this.describe(box);
    }

    place(box, path, left, width) {
        const isWide = width * this.width >= NARROWEST_NAMED_BOX, isMatch = box.parts[0].call.parent && this.tree.isMatch(box.parts[0].call);
        const made = element("button", {type: "button", tabindex: -1, class: `kind-${box.kind}${isMatch ? " match" : ""}`,
                                        title: this.describe(box)}, isWide ? width > 0.5 ? box.name : withoutPackage(box.name) : "");
        made.style.cssText = `left: ${100 * left}%; width: ${100 * width}%; top: ${(path.length - 1) * BOX_HEIGHT}px`;
        if (this.isPair) {
            const [before, after] = box.weights, change = (after - before) / Math.max(before, after, 1);
            made.style.background = `hsl(${change > 0 ? 10 : 210} ${Math.min(300 * Math.abs(change), 90)}% ${88 - 18 * Math.abs(change)}%)`;
        }
        made.onfocus = made.onpointerenter = () => this.read(box);
        made.onclick = () => {
            this.path = path;
            this.draw();
            this.rows[path.length - 1][0].focus();
        };
        made.onkeydown = event => this.takeKey(event, made, path.length - 1);
        (this.rows[path.length - 1] ??= []).push(made);
    }

    placeBelow(path, left, scale) {
        const boxes = this.tree.children(path.at(-1)).sort((a, b) => b.weights[this.run] - a.weights[this.run]);
        for (const box of boxes) {
            const width = box.weights[this.run] * scale;
            if (width * this.width < NARROWEST_BOX) return;
            this.place(box, [...path, box], left, width);
            this.placeBelow([...path, box], left, scale);
            left += width;
        }
    }

    draw() {
        this.width = this.area.clientWidth;
        this.rows = [];
        this.path.forEach((box, depth) => this.place(box, this.path.slice(0, depth + 1), 0, 1));
        this.placeBelow(this.path, 0, 1 / Math.max(this.path.at(-1).weights[this.run], 1));
        this.rows[this.path.length - 1][0].tabIndex = 0;
        this.area.replaceChildren(...this.rows.flat());
        this.area.style.height = `${this.rows.length * BOX_HEIGHT}px`;
    }

    takeKey(event, from, depth) {
        const row = this.rows[depth], start = box => parseFloat(box.style.left);
        const to = {
            ArrowLeft: () => row[row.indexOf(from) - 1], ArrowRight: () => row[row.indexOf(from) + 1],
            ArrowUp: () => this.rows[depth - 1]?.findLast(box => start(box) <= start(from)),
            ArrowDown: () => this.rows[depth + 1]?.find(box => start(box) === start(from)),
        }[event.key];
        if (!to) return;
        event.preventDefault();
        to()?.focus();
    }
}
