// What a report says, apart from how it is shown: notices about the trace, and named sections.
#pragma once

#include "analyzer/output/rows.h"
#include "support/error.h"

typedef enum {
    SECTION_TABLE,
    SECTION_RECORD,   // one row, shown as names and values
    SECTION_LIST,     // a name and a long text in each row, neither of which may be shortened
    SECTION_FINDINGS, // one finding a row, with the columns kind, title, where, evidence, advice, sql and debug
} SectionKind;

typedef struct {
    SectionKind kind;
    const char *name;  // its key in JSON, and what --section takes
    const char *title; // its heading for people
    const char *empty; // what to say when it has no rows; NULL leaves the section out for people
    const char *note;  // a line under the table, or NULL
    Table table;
} Section;

typedef struct {
    char **notices;     // growable array; what the reader must know about the trace
    Section **sections; // growable array
    Section *main;      // the one that CSV holds; by default the first
} Document;

// A zeroed Document is empty. It owns the section, which stays in place. Its texts must outlive it.
Section *document_add(Document *document, SectionKind kind, const char *name, const char *title);
// Adds a notice, unless the document already has it.
void document_notice(Document *document, const char *format, ...) __attribute__((format(printf, 2, 3)));
void document_free(Document *document);

// Writes the section named `only`, or with NULL the whole document. CSV holds one section, and sends the notices to
// stderr. Fails if there is no such section.
bool document_write(const Document *document, const Terminal *terminal, Format format, const char *only, Error *err);
void document_write_notices(const Document *document, FILE *out);
