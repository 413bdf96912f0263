#include "analyzer/html/page.h"

#include "analyzer/html/flame.h"
#include "analyzer/html/json.h"
#include "analyzer/html/lanes.h"
#include "analyzer/reports/reports.h"
#include "support/fatal.h"
#include "support/memory.h"
#include "support/string_list.h"
#include "support/text_stream.h"

#include <string.h>

EMBED(page_head, "analyzer/html/head.html");
EMBED(page_style, "analyzer/html/page.css");
EMBED(plotting_library, DYGRAPHS);

#define SCRIPT_LIST(X) X(text) X(tables) X(moments) X(charts) X(stacks) X(flame) X(holders) X(threads) X(page)
#define AS_EMBEDDED_SCRIPT(name) EMBED(name##_script, "analyzer/html/script/" #name ".js");
#define AS_SCRIPT(name) name##_script,
SCRIPT_LIST(AS_EMBEDDED_SCRIPT)

#define SERIES_LIST(X) /* the name of its query, whether a filter by pattern spoils it */ \
    X(samples, true) X(gauges, true) X(ages, true) X(site_curves, false) X(holder_tree, false)
#define AS_EMBEDDED_QUERY(name, is_of_whole_vm) EMBED(page_##name##_sql, "analyzer/html/queries/" #name ".sql");
#define AS_SERIES(name, is_of_whole_vm) {#name, page_##name##_sql, is_of_whole_vm},
SERIES_LIST(AS_EMBEDDED_QUERY)

typedef struct {
    const char *title;
    ReportWriter *reports[2];
} Chapter;

static const Chapter chapters[] = {
    {"Summary", {report_overview}},
    {"Heap", {report_gc}},
    {"Allocation", {report_sites, report_classes}},
    {"Leaks", {report_leaks, report_resources}},
    {"Lifetimes", {report_lifetimes}},
    {"Promotions", {report_promotions}},
    {"Escape", {report_escape}},
    {"Threads", {report_locks}},
};

static void write_chapter(FILE *out, Analysis *analysis, const Chapter *chapter, Limit limit) {
    Document document = {0};
    if (chapter == chapters) analysis_add_notices(analysis, &document);
    Report report = {.analysis = analysis, .document = &document, .limit = limit};
    for (size_t i = 0; i < COUNT_OF(chapter->reports) && chapter->reports[i]; i++) chapter->reports[i](&report);
    json_chapter(out, chapter->title, &document);
    document_free(&document);
}

static void write_series(FILE *out, Analysis *analysis) {
    static const struct {
        const char *name, *sql;
        bool is_of_whole_vm;
    } series[] = {SERIES_LIST(AS_SERIES)};
    for (size_t i = 0; i < COUNT_OF(series); i++) {
        const bool is_spoiled = series[i].is_of_whole_vm && filter_has_patterns(&analysis->filter);
        Table table = is_spoiled ? (Table){0} : db_table(&analysis->db, QUERY(series[i].sql));
        fprintf(out, ",\"%s\":", series[i].name);
        json_table(out, &table);
        table_free(&table);
    }
}

// `trace` is its path as a word of the shell, or null if it cannot be replayed.
static void write_run(FILE *out, Analysis *analysis) {
    const char *path = trace_path(analysis->trace);
    OWNED_TEXT program = analysis_meta_text(analysis, "main");
    OWNED_TEXT word = analysis_meta(analysis, "stripped") ? NULL : shell_word(path);
    fputs("{\"program\":", out);
    json_text(out, *program ? program : basename(path));
    fputs(",\"file\":", out);
    json_text(out, basename(path));
    fputs(",\"trace\":", out);
    json_text(out, word);
    write_series(out, analysis);
    fputs(",\"flame\":", out);
    flame_write(out, analysis);
    fputs(",\"threads\":", out);
    lanes_write(out, analysis);
    fputc('}', out);
}

// With no `<` in it, no name can end the element that holds the data.
static void write_around(FILE *out, TextStream *data) {
    static const char *const scripts[] = {SCRIPT_LIST(AS_SCRIPT)};
    OWNED_TEXT json = text_stream_close(data);
    fprintf(out, "%s<style>\n%s</style>\n<body>\n<script type=application/json id=data>\n", page_head, page_style);
    for (const char *rest = json; *rest;) {
        const size_t length = strcspn(rest, "<");
        fwrite(rest, 1, length, out);
        if (rest[length]) fputs("\\u003c", out);
        rest += length + (rest[length] != '\0');
    }
    fprintf(out, "\n</script>\n<script>\n%s\n</script>\n<script>\n\"use strict\";\n", plotting_library);
    for (size_t i = 0; i < COUNT_OF(scripts); i++) fprintf(out, "%s\n", scripts[i]);
    fputs("</script>\n</html>\n", out);
}

void page_write(Analysis *analysis, Limit limit, FILE *out) {
    TextStream data;
    FILE *json = text_stream_open(&data);
    fputs("{\"chapters\":[", json);
    for (size_t i = 0; i < COUNT_OF(chapters); i++) {
        json_comma(json, i);
        write_chapter(json, analysis, &chapters[i], limit);
    }
    fputs("],\"runs\":[", json);
    write_run(json, analysis);
    fputs("]}", json);
    write_around(out, &data);
}

void page_write_diff(Analysis *old, Analysis *new, const Document *changes, FILE *out) {
    TextStream data;
    FILE *json = text_stream_open(&data);
    fputs("{\"chapters\":[", json);
    json_chapter(json, "Changes", changes);
    fputc(',', json);
    json_chapter(json, "Heap", &(Document){0});
    fputc(',', json);
    json_chapter(json, "Allocation", &(Document){0});
    fputs("],\"runs\":[", json);
    write_run(json, old);
    fputc(',', json);
    write_run(json, new);
    fputs("]}", json);
    write_around(out, &data);
}
