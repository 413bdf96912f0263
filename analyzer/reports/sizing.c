// What the run would have done in other heaps.
#include "analyzer/reports/section.h"

#include "analyzer/sizing/prediction.h"
#include "support/containers.h"
#include "vm/options/argfile.h"
#include "vm/options/parser.h"
#include "vm/options/values.h"

#include <inttypes.h>

EMBED(sizing_doubts_sql, "analyzer/reports/queries/sizing_doubts.sql");

// The flags are read as `tenure` reads them, with a main class added.
static bool parse_flags(const char *text, Options *options, Error *err) {
    StringList words = NULL, notes = NULL;
    CommandLine line = {0};
    bool ok = variable_split(text, &words, err);
    for (ptrdiff_t i = 0; ok && i < arrlen(words); i++) command_line_add(&line, words[i]);
    ok = ok && (!line.main || error_set(err, "%s is not a flag", line.main));
    command_line_add(&line, "Main");
    ok = ok && options_parse(options, &line, &notes, err);
    command_line_free(&line);
    string_list_free(&notes);
    string_list_free(&words);
    return ok;
}

static void add_model(const Report *report, const Table *doubts, const char *flags, HeapModel **models) {
    Options options = options_defaults();
    options.release = prediction_release(report->analysis);
    HeapModel model;
    Error err;
    if (parse_flags(flags, &options, &err) && model_create(&model, options.release, &options.flags, &err))
        arrput(*models, model);
    else
        db_fail(&report->analysis->db, "--flags '%s': %s", flags, err.message);
    if (options.flags.given.UseCompactObjectHeaders &&
        options.flags.UseCompactObjectHeaders != table_integer(doubts, 0, "has_compact_headers"))
        db_fail(&report->analysis->db,
                "--flags '%s': objects keep the headers that they were recorded with; record with that flag, or "
                "see what compact headers would save with `layout`",
                flags);
    if (options.old_gen == OLD_GEN_FREE_LIST)
        document_notice(report->document, "The old generation is taken to be compacted, whatever the flags.");
    if (options.flags.UseCompressedOops != table_integer(doubts, 0, "has_compressed_references"))
        document_notice(report->document,
                        "References would have another size under '%s', but objects are taken to keep "
                        "their sizes. Record with those flags to be sure.",
                        flags);
    options_free(&options);
}

// The smallest first. Then some room to spare, each also with the half of it for young.
static StringList flags_worth_trying(const Report *report) {
    uint64_t smallest = prediction_smallest_heap(report->analysis);
    StringList all = NULL;
    if (smallest == 0) return NULL;
    string_list_take(&all, text_format("-Xmx%" PRIu64 "m", smallest >> 20));
    uint64_t size = HEAP_ALIGNMENT;
    while (2 * size < 3 * smallest) size *= 2;
    for (int i = 0; i < 4 && size <= HEAP_SIZE_LIMIT; i++, size *= 2) {
        string_list_take(&all, text_format("-Xmx%s", value_format_size((int64_t)size).text));
        ValueText whole = value_format_size((int64_t)size), half = value_format_size((int64_t)size / 2);
        string_list_take(&all, text_format("-Xms%s -Xmx%s -Xmn%s", whole.text, whole.text, half.text));
    }
    return all;
}

static void add_outcomes(const Report *report, char *const *flags, const HeapModel *models) {
    Section *section = document_add(report->document, SECTION_TABLE, "heaps", "What other heaps would have done");
    if (!report->flags) section->note = "The first is the smallest heap that fits.";
    section->table =
        table_of(COLUMNS({.name = "flags", .is_flags = true}, COLUMN("minor", UNIT_COUNT), COLUMN("full", UNIT_COUNT),
                         COLUMN("promoted_bytes", UNIT_BYTES), PLAIN_COLUMN("out_of_memory"),
                         COLUMN("survived_bytes", UNIT_BYTES), MACHINE_COLUMN("max_heap_bytes", UNIT_BYTES)));
    for (size_t i = 0; i < arrlenu(models); i++) {
        Outcome outcome = models[i].outcome;
        table_add_row(&section->table, (Datum[]){datum_text(flags[i]), datum_int(outcome.minor),
                                                 datum_int(outcome.full), datum_int(outcome.promoted_bytes),
                                                 datum_int(outcome.out_of_memory), datum_int(outcome.copied_bytes),
                                                 datum_int(models[i].sizes.young_max + models[i].sizes.old_max)});
    }
}

void report_sizing(const Report *report) {
    Analysis *analysis = report->analysis;
    if (!trace_is_complete(analysis->trace))
        db_fail(&analysis->db,
                "%s is incomplete, so the lifetimes of its objects are not known; record the run to its end",
                trace_path(analysis->trace));
    Table doubts = db_table(&analysis->db, QUERY(sizing_doubts_sql));
    if (!analysis->db.failed && table_integer(&doubts, 0, "ran_out"))
        document_notice(
            report->document,
            "The recorded run ran out of memory. In a larger heap it would have gone on, and may need more.");
    StringList flags = report->flags ? NULL : flags_worth_trying(report);
    for (size_t i = 0; i < arrlenu(report->flags); i++) string_list_add(&flags, report->flags[i]);
    HeapModel *models = NULL;
    for (size_t i = 0; !analysis->db.failed && i < arrlenu(flags); i++) add_model(report, &doubts, flags[i], &models);
    prediction_run(analysis, models, arrlenu(models));
    add_outcomes(report, flags, models);
    for (size_t i = 0; i < arrlenu(models); i++) model_free(&models[i]);
    arrfree(models);
    string_list_free(&flags);
    table_free(&doubts);
}
