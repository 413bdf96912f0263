#include "analyzer/html/page.h"

#include "analyzer/html/flame.h"
#include "analyzer/html/sections.h"
#include "analyzer/plots/plots.h"
#include "analyzer/reports/reports.h"
#include "support/fatal.h"
#include "support/memory.h"
#include "support/quote.h"

#include <string.h>

EMBED(page_style, "analyzer/html/page.css");
EMBED(page_script, "analyzer/html/page.js");

typedef struct {
    const char *title;
    const char *plot; // or NULL
    bool flame_graph;
    ReportWriter *reports[2];
} Chapter;

static const Chapter chapters[] = {
    {"Summary", NULL, false, {report_overview}},
    {"Heap", "occupancy", false, {report_gc}},
    {"Allocation", "allocation", true, {report_sites, report_classes}},
    {"Leaks", NULL, false, {report_leaks, report_resources}},
    {"Lifetimes", "lifetimes", false, {report_lifetimes}},
    {"Promotions", "ages", false, {report_promotions}},
    {"Escape", NULL, false, {report_escape}},
    {"Locks", "locks", false, {report_locks}},
};

// As an image of its own, an SVG can run no script and shares no ids with the others.
static void write_plot(Analysis *analysis, const char *name, FILE *out) {
    const Plot *plot = plot_find(name, &analysis->db.error);
    TextStream drawing;
    plot_write(plot, analysis, CANVAS_SVG, text_stream_open(&drawing));
    OWNED_TEXT svg = text_stream_close(&drawing);
    fprintf(out, "<img alt=\"Plot: %s\" src=\"data:image/svg+xml,", plot->title);
    for (const uint8_t *c = (const uint8_t *)svg; *c; c++)
        fprintf(out, *c < ' ' || *c > '~' || strchr("%#\"&<>?", *c) ? "%%%02X" : "%c", *c);
    fputs("\">\n", out);
}

static void write_flame_graph(Analysis *analysis, FILE *out) {
    Stacks stacks = stacks_open(analysis);
    fputs("<h3>Bytes allocated, by call stack</h3><p class=note>Callers lie above what they call, and the class "
          "allocated comes last, in blue. Click a box to zoom in, and a box above it to zoom out.</p>\n"
          "<div class=flame-window><div id=flame>\n",
          out);
    flame_write(out, &stacks);
    fputs("</div></div>\n", out);
    stacks_free(&stacks);
}

static void write_chapter(Analysis *analysis, const Chapter *chapter, Limit limit, FILE *out) {
    fprintf(out, "<section id=%s><h2>%s</h2>\n", chapter->title, chapter->title);
    if (chapter->flame_graph) write_flame_graph(analysis, out);
    if (chapter->plot) write_plot(analysis, chapter->plot, out);
    Document document = {0};
    if (chapter == chapters) analysis_add_notices(analysis, &document);
    Report report = {.analysis = analysis, .document = &document, .limit = limit};
    for (size_t i = 0; i < COUNT_OF(chapter->reports) && chapter->reports[i]; i++) chapter->reports[i](&report);
    sections_write(out, &document);
    document_free(&document);
    fputs("</section>\n", out);
}

static void write_head(Analysis *analysis, FILE *out) {
    char *program = analysis_meta_text(analysis, "main");
    const char *name = *program ? program : basename(trace_path(analysis->trace));
    fputs("<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
          "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; img-src data:; "
          "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>",
          out);
    quote_html(out, name);
    fprintf(out, " - Tenure</title>\n<style>\n%s</style>\n<nav><h1>", page_style);
    quote_html(out, name);
    fputs("</h1>\n", out);
    for (size_t i = 0; i < COUNT_OF(chapters); i++)
        fprintf(out, "<a href=#%s>%s</a>\n", chapters[i].title, chapters[i].title);
    fputs("</nav>\n", out);
    free(program);
}

void page_write(Analysis *analysis, Limit limit, FILE *out) {
    write_head(analysis, out);
    fputs("<main>\n", out);
    for (size_t i = 0; i < COUNT_OF(chapters); i++) write_chapter(analysis, &chapters[i], limit, out);
    fprintf(out, "</main>\n<script>\n%s</script>\n</html>\n", page_script);
}
