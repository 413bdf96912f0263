// Folded stacks, which flame graph tools read: "App.main:7;App.parse:31;byte[] 4096".
#include "analyzer/export/export.h"

#include "analyzer/analysis/stacks.h"
#include "analyzer/output/output_file.h"
#include "analyzer/output/progress.h"
#include "support/containers.h"
#include "support/quote.h"

#include <inttypes.h>
#include <string.h>

// The format has no way to quote its separator.
static char **safe_names(const Stacks *stacks) {
    char **names = NEW_ARRAY(char *, shlenu(stacks->names));
    for (size_t i = 0; i < shlenu(stacks->names); i++) {
        names[i] = quote_printable(stacks->names[i].key);
        for (char *c = names[i]; (c = strchr(c, ';'));) *c = '_';
    }
    return names;
}

static void write_part(FILE *out, const Stacks *stacks, char *const *names) {
    uint32_t *path = NULL;
    for (uint32_t leaf = 0; leaf < arrlenu(stacks->frames) && !ferror(out); leaf++) {
        const uint64_t bytes = stacks->frames[leaf].bytes.of[BYTES_ALLOCATED];
        if (bytes == 0) continue;
        for (uint32_t frame = leaf; frame; frame = stacks->frames[frame].parent) arrput(path, frame);
        while (arrlenu(path) > 0) {
            uint32_t frame = arrpop(path);
            fputs(names[stacks_method(stacks, frame)], out);
            if (stacks_line(stacks, frame) > 0) fprintf(out, ":%" PRId32, stacks_line(stacks, frame));
            fputc(';', out);
        }
        uint32_t class_name = stacks_class(stacks, leaf);
        fprintf(out, "%s %" PRIu64 "\n", class_name ? names[class_name] : "(vm)", bytes);
        progress_pulse();
    }
    arrfree(path);
}

static void write_stacks(FILE *out, Stacks *stacks) {
    char **names = safe_names(stacks);
    const uint64_t folded = stacks->folded_bytes.of[BYTES_ALLOCATED];
    if (folded) fprintf(out, FOLDED_LABEL " %" PRIu64 "\n", folded);
    for (size_t part = 0; !ferror(out) && stacks_load_part(stacks, part); part++) write_part(out, stacks, names);
    for (size_t i = 0; i < shlenu(stacks->names); i++) free(names[i]);
    free(names);
}

void export_folded(Analysis *analysis, const char *path, bool force) {
    Database *db = &analysis->db;
    OutputFile file;
    db->failed = !output_file_open(&file, path, force, &db->error);
    if (db->failed) return;
    Stacks stacks = stacks_open(analysis, false);
    if (file.out == stdout) progress_end();
    if (!db->failed) write_stacks(file.out, &stacks);
    stacks_free(&stacks);
    db->failed = !output_file_close(&file, !db->failed, &db->error);
}
