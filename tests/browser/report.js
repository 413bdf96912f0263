// Uses report.html and diff.html of the present folder as a reader would. report_test.sh has made them.
const assert = require("node:assert/strict");
const {execSync} = require("node:child_process");
const {existsSync} = require("node:fs");
const {resolve} = require("node:path");
const {test, before, after} = require("node:test");
const {pathToFileURL} = require("node:url");
const {chromium} = require("playwright-core");

let browser;
before(async () => {
    browser = await chromium.launch({executablePath: process.env.CHROMIUM});
});
after(() => browser.close());

function sql(query) {
    return execSync(`tenure-analyze sql --format csv 'a run.trace' "${query}"`, {encoding: "utf8"}).trim().split(/\r?\n/)[1];
}

// No page may fail, open a dialog or ask for anything.
function onPage(name, use, {file = "report.html", ...settings} = {}) {
    test(name, async () => {
        const context = await browser.newContext({permissions: ["clipboard-read", "clipboard-write"], ...settings});
        const page = await context.newPage(), faults = [];
        await page.goto("about:blank");
        page.on("pageerror", error => faults.push(error.message));
        page.on("console", message => faults.push(message.text()));
        page.on("dialog", dialog => faults.push(dialog.message()));
        page.on("request", request => request.isNavigationRequest() || faults.push(request.url()));
        await page.goto(pathToFileURL(resolve(file)).href);
        await use(page);
        assert.deepEqual(faults, []);
        await context.close();
    });
}

const rowsOf = table => table.locator("tbody tr:not([aria-hidden])");
const tableIn = (page, title) => page.locator(".table", {has: page.getByRole("table", {name: title, exact: true})});
const box = (page, name) => page.locator(`#flame button[title^="${name}:"]`);
const shows = (locator, text) => locator.filter({hasText: text}).first().waitFor();

onPage("a table sorts, filters and scrolls through all its rows, and draws few", async page => {
    const table = tableIn(page, "Collections"), count = Number(sql("SELECT count(*) FROM gcs"));
    assert.ok(count > 100 && await rowsOf(table).count() < 50);
    await table.getByRole("region").evaluate(region => region.scrollTo(0, region.scrollHeight));
    await table.locator(`tr[aria-rowindex="${count + 1}"]`).waitFor();
    await table.getByRole("button", {name: "Time (ms)"}).click();
    assert.equal(await rowsOf(table).first().locator("td").nth(1).innerText(), String(count));
    await tableIn(page, "Allocation by class").getByLabel("Filter").fill("LONG[");
    await shows(tableIn(page, "Allocation by class").getByRole("status"), /^1 of/);
    assert.doesNotMatch((await page.locator("th, dt").allInnerTexts()).join(), /_/);
});

onPage("a row leads to its stacks, and those to their callers", async page => {
    await rowsOf(tableIn(page, "Allocation by site")).filter({hasText: "Archive.file"}).first().getByRole("button").click();
    await box(page, "long[]").waitFor();
    assert.equal(await box(page, "Archive.draft").count(), 0);
    await page.getByLabel("Class", {exact: true}).fill("");
    await page.getByLabel("Methods").fill("file");
    await page.getByLabel("Show").selectOption("Callers");
    await box(page, "long[]").waitFor({state: "detached"});
    assert.deepEqual(await page.locator("#flame button").allInnerTexts(), ["all", "Archive.file", "Archive.main"]);
});

onPage("the flame graph has measures, folds other code, and zooms by keyboard", async page => {
    await box(page, "Archive.draft").first().waitFor();
    await page.getByLabel("Methods").fill("String.join");
    await box(page, "java.util.Collections$CopiesList.get").or(box(page, "java.util.Arrays.copyOf")).first().waitFor();
    await page.getByLabel("Fold code").check();
    await box(page, "java.util.Arrays.copyOf").first().waitFor({state: "detached"});
    await box(page, "java.lang.String.join").first().waitFor();
    await page.getByLabel("Methods").fill("");
    await page.getByRole("combobox", {name: "Bytes"}).selectOption("Still reachable");
    await box(page, "Archive.draft").first().waitFor({state: "detached"});
    assert.match(await box(page, "long[]").getAttribute("title"), /^long\[\]: 9\.2 MiB/);
    await box(page, "all").focus();
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    assert.equal(await box(page, "Archive.file").evaluate(zoomed => zoomed.style.width), "100%");
});

onPage("a plot is read, zoomed, and gives commands that work", async page => {
    const figure = page.locator("figure", {hasText: "Old generation"}), plot = figure.getByRole("application");
    await plot.hover();
    await shows(figure.getByRole("status"), /^At .*tick .*used [\d.]+ MiB/);
    const {x, y, width} = await plot.boundingBox();
    await page.mouse.move(x + width / 2, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.7, y + 50, {steps: 4});
    await page.mouse.up();
    await page.locator("figure", {hasText: "Eden"}).getByRole("button", {name: "Show all"}).click();
    await figure.getByRole("button", {name: "Show all"}).waitFor({state: "hidden"});

    await plot.press("Home");
    while (!/after minor collection 2 /.test(await figure.getByRole("status").innerText())) await plot.press("ArrowRight");
    await plot.press("Enter");
    await page.keyboard.press("Alt+KeyM");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await shows(page.locator("#moment button"), "Copied");
    const command = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(command, "tenure replay 'a run.trace' --stop-at gc:2 --snapshot heap.snapshot");
    execSync(command, {stdio: "ignore"});
    assert.ok(existsSync("heap.snapshot"));
    assert.match(execSync(await page.locator("#moment code").first().innerText(), {input: "where\n", encoding: "utf8"}), /Archive\.main/);
});

onPage("the holders open at the leak, and a thread's name stays text", async page => {
    await shows(page.locator(".holders details[open] li"), /Archive\.pages\s*leak/);
    const lane = page.getByRole("application", {name: /^<img src=x onerror=alert\(1\)><\/script>: /});
    await lane.hover();
    await shows(page.getByRole("status"), /<\/script> is blocked\./);
    assert.equal(await page.locator("img").count(), 0);
});

onPage("a narrow dark window has nothing wider than itself", async page => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
    assert.equal(await background(), "rgb(20, 24, 28)");
    await page.getByRole("button", {name: "Dark"}).click();
    assert.equal(await background(), "rgb(255, 255, 255)");
}, {viewport: {width: 380, height: 700}, colorScheme: "dark"});

onPage("print has whole tables", async page => {
    await page.emulateMedia({media: "print"});
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal(await rowsOf(tableIn(page, "Collections")).count(), Number(sql("SELECT count(*) FROM gcs")));
    const isCut = part => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
    for (const part of await page.locator(".scroll, .flame-window").all()) assert.equal(await part.evaluate(isCut), false);
}, {viewport: {width: 1000, height: 700}});

onPage("a diff shows what grew", async page => {
    await shows(rowsOf(tableIn(page, "Changes by site")).first(), /\+4\.6 MiB.*Archive\.file/);
    assert.match(await box(page, "Archive.file").getAttribute("title"), /\+4\.6 MiB from old to new/);
    await shows(page.locator("figcaption"), /Old generation\s*old\s*new/);
}, {file: "diff.html"});
