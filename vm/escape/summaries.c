#include "vm/escape/summaries.h"

#include "support/fatal.h"
#include "vm/escape/points_to.h"

enum { MAX_CALL_DEPTH = 24 };
enum { BEHIND_FIRST = NODE_FIRST_PARAMETER + 1, SECOND = NODE_FIRST_PARAMETER + 2 };

static const Summary only_reads = {.returned = 1U << NODE_GLOBAL};
static const Summary copies_elements = {.stores[SECOND] = 1U << BEHIND_FIRST};
static const Summary clones_array = {.stores[NODE_RESULT] = 1U << BEHIND_FIRST, .returned = 1U << NODE_RESULT};

// Object.wait, Object.notify and Thread.holdsLock must stay out of this list: they need the lock to be real.
static const struct {
    const char *class_name, *name;
    const Summary *summary;
} native_summaries[] = {
    {"java/lang/System", "arraycopy", &copies_elements}, {"java/lang/System", "identityHashCode", &only_reads},
    {"java/lang/Object", "hashCode", &only_reads},       {"java/lang/Object", "getClass", &only_reads},
    {"java/lang/Class", "isInstance", &only_reads},      {"java/lang/reflect/Array", "getLength", &only_reads},
};

const Summary *summary_of_array_clone(void) { return &clones_array; }

static const Summary *summary_of_native(const Method *method) {
    for (size_t i = 0; i < COUNT_OF(native_summaries); i++)
        if (symbol_is(method->name, native_summaries[i].name) &&
            symbol_is(method->owner->name, native_summaries[i].class_name))
            return native_summaries[i].summary;
    return NULL;
}

static Summary *summarize(Summaries *summaries, const Method *method, Class *receiver) {
    Body body;
    Values values;
    Error err;
    Summary *summary = NULL;
    if (!body_decode(&body, method_file(method), method->info, method->owner->id, &err)) return NULL;
    if (values_build(&values, &body)) {
        PointsTo *graph = points_to_solve(summaries, &values, receiver);
        summary = NEW(Summary);
        points_to_summarize(graph, summary);
        points_to_free(graph);
        values_free(&values);
    }
    body_free(&body);
    return summary;
}

const Summary *summary_of(Summaries *summaries, const Method *method, Class *receiver) {
    if (method_is_native(method)) return summary_of_native(method);
    // Code that is not linked yet has not been verified.
    if (!method->info->code || method->owner->state < STATE_LINKED) return NULL;
    if (method->info->code_length == 1 && method->info->code[0] == OP_return) return &only_reads;
    SummaryKey key = {method, receiver};
    const SummaryEntry *entry = hmgetp_null(summaries->known, key);
    if (entry) return entry->value;
    if (summaries->depth == MAX_CALL_DEPTH) return NULL;
    hmput(summaries->known, key, NULL);
    summaries->depth++;
    Summary *summary = summarize(summaries, method, receiver);
    summaries->depth--;
    hmput(summaries->known, key, summary);
    return summary;
}

void summaries_free(Summaries *summaries) {
    for (ptrdiff_t i = 0; i < hmlen(summaries->known); i++) free(summaries->known[i].value);
    hmfree(summaries->known);
}
