// Whether objects left the call that made them, through which instruction, and what static analysis proves.
#include "analyzer/reports/reports.h"

#include "support/memory.h"

// Each place's weakest static verdict; NULL if a site of it has none.
#define VERDICTS                                                                                                     \
    "verdicts AS (SELECT place, CASE WHEN count(*) > count(static_escape) OR place = 0 THEN NULL "                   \
    "  WHEN max(static_escape = 'global') THEN 'global' WHEN max(static_escape = 'arg') THEN 'arg' ELSE 'none' END " \
    "  static FROM my_allocations a JOIN contexts c ON c.id = a.context_id JOIN sites p ON p.id = c.site_id "        \
    "  GROUP BY place), "
#define SUMS                                                                                                      \
    "sums AS (SELECT place, sum(objects) objects, sum(bytes) bytes, sum(escape_none) none, sum(escape_arg) arg, " \
    "  sum(escape_global) global, sum(shared) shared FROM my_allocations GROUP BY place) "

static void add_states(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "states", "All escapes");
    section->note = text_copy("none: stayed in its call. arg: was only passed to other methods. global: outlived "
                              "its call, or was shared (reachable from a static field or a thread).");
    section->table = db_table(&report->analysis->db, "state reason objects:n percent:p bytes:b shared:n",
                              "SELECT escape_state state, escape_reason reason, sum(objects) objects, "
                              "100.0 * sum(objects) / sum(sum(objects)) OVER () percent, sum(bytes) bytes, "
                              "sum(objects * shared) shared FROM my_escapes GROUP BY 1, 2 "
                              "ORDER BY state <> 'none', state, objects DESC");
}

static void add_sites(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "sites", "Escapes by site");
    report->document->main = section;
    section->empty = "No object matches.";
    section->note = text_copy("static is the verdict of static analysis. reason and escapes_at name the instruction "
                              "that let most of the site's objects out.");
    section->table = db_top(
        &report->analysis->db, report->limit,
        "objects:n bytes:bm none:n arg:n global:n shared:nm static:? reason:? class site escapes_at:? via:? method:m "
        "file:m line:m",
        "WITH " VERDICTS "ways AS (SELECT place, escape_reason reason, escape_site_id, sum(objects) n FROM my_escapes "
        "  WHERE escape_state <> 'none' AND place <> 0 GROUP BY 1, 2, 3), "
        "exits AS (SELECT place, reason, escape_site_id, max(n + (reason <> 'argument') * (1 << 60)) FROM ways "
        "  GROUP BY place), " SUMS
        "SELECT *, (SELECT method || coalesce(':' || line, '') FROM sites WHERE id = escape_site_id) escapes_at "
        "FROM sums JOIN places USING (place) LEFT JOIN verdicts USING (place) LEFT JOIN exits USING (place) "
        "ORDER BY objects DESC, place");
}

static void add_unproven(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "unproven",
                                    "Never outlived their call, though static analysis cannot prove it");
    section->table = db_top(&report->analysis->db, report->limit, "objects:n bytes:b" PLACE_COLUMNS,
                            "WITH " VERDICTS SUMS "SELECT * FROM sums JOIN places USING (place) "
                            "JOIN verdicts USING (place) WHERE none + arg = objects AND static = 'global' "
                            "ORDER BY bytes DESC, place");
}

// Eliminated allocations have no context, so only the class and the method can be filtered.
static void add_eliminated(const Report *report) {
    const Filter *filter = &report->analysis->filter;
    char *of_class = scope_name_condition("class", filter->class_pattern);
    char *in_method = scope_name_condition("method", filter->method_pattern);
    Section *section = document_add(report->document, SECTION_TABLE, "eliminated", "Optimised away");
    section->table = db_top(&report->analysis->db, report->limit, "eliminated:n what class site method:m file:m line:m",
                            "SELECT *, iif(kind IS NULL, 'locking', 'allocation') what, "
                            "method || coalesce(':' || line, '') site FROM sites "
                            "WHERE eliminated > 0 AND %s AND %s AND %d ORDER BY eliminated DESC, id",
                            of_class, in_method, !filter->thread_pattern && !filter_has_ticks(filter));
    free(in_method);
    free(of_class);
}

void report_escape(const Report *report) {
    totals_make(report->analysis, TOTALS_ALLOCATIONS);
    totals_make(report->analysis, TOTALS_ESCAPES);
    add_states(report);
    add_sites(report);
    add_unproven(report);
    add_eliminated(report);
}
