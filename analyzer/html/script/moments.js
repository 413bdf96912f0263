// The moment that the reader has chosen, with the commands that go there.
/* global element, button */
/* exported commandLine, chooseMoment, momentPanel */

const momentPanel = element("aside", {id: "moment", "aria-label": "The chosen moment", "aria-live": "polite", hidden: ""});

function commandLine(command) {
    const code = element("code", {}, command);
    const copy = button("Copy", async () => {
        getSelection().selectAllChildren(code);
        await navigator.clipboard.writeText(command);
        copy.textContent = "Copied";
    }, {"aria-label": `Copy ${command}`});
    return element("p", {class: "command"}, copy, code);
}

// `place` is as --stop-at takes it.
function chooseMoment(run, place, description) {
    const close = button("Close", () => { momentPanel.hidden = true; }, {class: "close"});
    const commands = run.trace === null ? element("p", {class: "note"}, "This trace is stripped, so it cannot be replayed.") : [
        commandLine(`tenure debug ${run.trace} --stop-at ${place}`),
        commandLine(`tenure replay ${run.trace} --stop-at ${place} --snapshot heap.snapshot`),
    ];
    momentPanel.replaceChildren(element("div", {}, close, element("p", {}, description), commands));
    momentPanel.hidden = false;
}

addEventListener("keydown", event => {
    if (event.altKey && event.code === "KeyM") momentPanel.querySelector(".command button")?.focus();
    if (event.key === "Escape") momentPanel.hidden = true;
});
