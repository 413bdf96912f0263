// The holders, each under the one that holds it.
/* global element, format, records, withoutPackage */
/* exported holderTree */

function holderLine(holder, most) {
    const size = element("span", {class: "size"}, format(holder.held_bytes, "bytes"));
    size.style.setProperty("--share", `${100 * holder.held_bytes / most}%`);
    const contents = `${format(holder.objects, "count")} objects, mostly ${withoutPackage(holder.classes ?? "")}`;
    return [size, element("span", {class: "trend", "aria-hidden": true}, holder.trend), element("code", {title: holder.holder}, withoutPackage(holder.holder)),
            holder.is_leak ? element("strong", {class: "leak"}, "leak") : null,
            element("span", {class: "note"}, holder.allocated_at ? `${contents}, from ${holder.allocated_at}` : contents)];
}

function holderTree([run]) {
    const holders = records(run.holder_tree), byId = new Map(holders.map(holder => [holder.id, Object.assign(holder, {below: []})]));
    const top = {below: []};
    for (const holder of holders) (byId.get(holder.parent_id) ?? top).below.push(holder);
    const hasLeak = holder => holder.below.some(step => step.is_leak || hasLeak(step));
    const list = parent => element("ul", {}, parent.below.map(holder => {
        const line = holderLine(holder, holders[0].held_bytes);
        return element("li", {}, holder.below.length === 0 ? element("div", {class: "last"}, line) :
            element("details", {open: hasLeak(holder) ? "" : null}, element("summary", {}, line), list(holder)));
    }));
    return holders.length === 0 ? [] : [
        element("h3", {}, "What holds the heap"),
        element("div", {class: "scroll holders", tabindex: 0, role: "region", "aria-label": "What holds the heap"}, list(top)),
        element("p", {class: "note"}, "Each size is from when that holder was last near its largest, and includes the steps below it."),
    ];
}
