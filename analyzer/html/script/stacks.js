// The tree of calls behind the flame graph, and the views of it. A box is made only when it is about to be drawn.
/* exported StackTree */

// A call has `kind` and `name` as in flame.h, and `bytes`: for each run, by each measure.
function mergeRun(root, flame, which, runCount) {
    const path = [];
    for (const [depth, nameIndex, ...bytes] of flame.boxes) {
        const marked = flame.names[nameIndex], parent = path[depth - 1];
        let call = depth === 0 ? root : which > 0 && parent.callees.find(callee => callee.marked === marked);
        if (!call) parent.callees.push(call = {marked, kind: marked[0], name: marked.slice(1) || "(vm)", parent, callees: [], bytes: []});
        for (let run = 0; run < runCount; run++) call.bytes[run] = run === which ? bytes : call.bytes[run] ?? [0, 0, 0];
        path[depth] = call;
    }
}

function sum(items, valueOf) {
    return items.reduce((total, item) => total + valueOf(item), 0);
}

class StackTree {
    constructor(runs) {
        this.root = {kind: "r", name: "all", callees: [], bytes: []};
        runs.forEach((run, which) => mergeRun(this.root, run.flame, which, runs.length));
        this.names = new Set(runs.flatMap(run => run.flame.names.map(marked => marked.slice(1))));
    }

    // A whole name matches only itself, and any other text the names that have it.
    matcher(text) {
        const lower = text.toLowerCase();
        return this.names.has(text) ? name => name === text : name => name.toLowerCase().includes(lower);
    }

    // `method` has names that a stack must have in that order; the callers are those of the last.
    // Returns the root box. A box has `kind`, `name`, `weights` by run, and `parts`, which `children` groups.
    view({measure, method, type, isUpwards, foldsOthers}) {
        const wanted = (this.names.has(method) ? [method] : method.split(/\s+/)).filter(Boolean).map(text => this.matcher(text));
        const isType = this.matcher(type), starts = [];
        this.isMatch = call => call.kind === "c" ? type !== "" && isType(call.name) : wanted.some(matches => matches(call.name));
        const weigh = (call, foundAbove) => {
            const isFound = call.kind !== "c" && call !== this.root && wanted[foundAbove]?.(call.name);
            const found = foundAbove + (isFound ? 1 : 0);
            const counts = found === wanted.length && (type === "" || call.kind === "c" && isType(call.name));
            for (const callee of call.callees) weigh(callee, found);
            call.weights = call.bytes.map((bytes, run) => sum(call.callees, callee => callee.weights[run]) +
                (counts ? bytes[measure] - sum(call.callees, callee => callee.bytes[run][measure]) : 0));
            if (wanted.length === 0 ? call.kind === "c" : isFound && found === wanted.length) starts.push({call, weights: call.weights});
        };
        weigh(this.root, 0);
        Object.assign(this, {isUpwards, foldsOthers});
        const box = {kind: "r", name: "all", weights: this.root.weights, parts: [{call: this.root}]};
        if (isUpwards) box.children = this.grouped(starts);
        return box;
    }

    // Of other people's code, only the call that the user's own makes is kept.
    isFolded(call) {
        return this.foldsOthers && call.kind === "m" && call.parent.kind !== "o";
    }

    addCallees(call, parts) {
        for (const callee of call.callees) {
            if (this.isFolded(callee)) this.addCallees(callee, parts);
            else parts.push({call: callee, weights: callee.weights});
        }
    }

    children(box) {
        if (box.children) return box.children;
        const parts = [];
        for (const {call, weights} of box.parts) {
            let caller = this.isUpwards && call.parent;
            while (caller && this.isFolded(caller)) caller = caller.parent;
            if (!this.isUpwards) this.addCallees(call, parts);
            else if (caller !== this.root) parts.push({call: caller, weights});
        }
        box.children = this.grouped(parts);
        return box.children;
    }

    grouped(parts) {
        const boxes = new Map();
        for (const part of parts.filter(({weights}) => weights.some(Boolean))) {
            const {marked, kind, name} = part.call;
            if (!boxes.has(marked)) boxes.set(marked, {kind, name, weights: part.weights.map(() => 0), parts: []});
            const box = boxes.get(marked);
            box.parts.push(part);
            part.weights.forEach((weight, run) => { box.weights[run] += weight; });
        }
        return [...boxes.values()];
    }
}
