#include "analyzer/reports/section.h"

const Table *section_add(const Report *report, const SectionForm *form, Query query) {
    Section *section = document_add(report->document, form->kind, form->name, form->title);
    if (form->is_main) report->document->main = section;
    section->empty = form->empty;
    section->note = form->note;
    Limit limit = form->is_ranked ? report->limit : (Limit){0};
    limit.sum_rest &= form->kind == SECTION_TABLE;
    section->table = db_top(&report->analysis->db, query, form->columns, limit);
    return &section->table;
}
