#include "vm/tracking/census/ledger.h"

#include "vm/tracking/census/roles.h"
#include "vm/tracking/collections.h"

#include <xxhash.h>

enum {
    LEAST_BYTES = 16 << 10, // of a holder that gets rows
    MAX_HOLDERS = 256,      // in one census
    CONTENT_ROWS = 8,
    MARKED_GROWTH = 16, // as a fraction
    LEAST_RIVAL_VOTES = 16,
    CACHE_BITS = 10,
};

// What a census makes of a Holder, by the same index.
typedef struct {
    uint64_t key;
    uint32_t id;        // 0 if it gets no rows
    uint32_t describer; // the nearest, from itself up, that is to be described; or NO_HOLDER
    bool is_at_peak;
} Entry;

typedef struct {
    uint32_t holder, context;
} ContentKey;

typedef struct {
    ContentKey key;
    uint32_t newest; // a Life
    uint64_t objects, bytes, recent_bytes;
} Content;

typedef struct {
    const Tree *tree;
    const Holder *holders;
    Entry *entries;
    CensusMark census;
    uint32_t *entered; // growable array: the holders that get rows
} Entering;

static uint64_t weight(const Holding *holding) { return holding->bytes + holding->metaspace_bytes; }

static int compare_weights(const void *a, const void *b) {
    const uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left < right) - (left > right);
}

// A holder must weigh more than this. Its parent then does too.
static uint64_t weight_threshold(const Holder *holders) {
    uint64_t *weights = NULL, threshold = LEAST_BYTES;
    for (ptrdiff_t i = 1; i < arrlen(holders); i++) {
        if (weight(&holders[i].holding) > threshold) arrput(weights, weight(&holders[i].holding));
    }
    if (arrlen(weights) > MAX_HOLDERS) {
        qsort(weights, arrlenu(weights), sizeof *weights, compare_weights);
        threshold = weights[MAX_HOLDERS];
    }
    arrfree(weights);
    return threshold;
}

static uint64_t combine(uint64_t first, uint64_t second) { return XXH3_64bits_withSeed(&second, sizeof second, first); }

static const Class *target_class(const Entering *e, const Holder *holder) {
    return object_class(e->tree->tracker->vm, node_object(e->tree, &e->tree->nodes[holder->target]));
}

// The path to a holder may differ from census to census. So a static, and the field of a collection, goes by its name
// alone. Where several have one name, only the heaviest may.
static uint64_t key_of(const Entering *e, uint32_t index) {
    const Holder *holder = &e->holders[index];
    bool is_alone = holder->step.kind == HOLDER_STATIC ||
                    (holder->step.kind == HOLDER_FIELD &&
                     role_of(e->tree->tracker->vm, target_class(e, holder)) == ROLE_COLLECTION);
    for (ptrdiff_t k = 0; is_alone && holder->parent && k < arrlen(e->entered); k++) {
        const uint32_t i = e->entered[k];
        const Holder *other = &e->holders[i];
        if (i == index || other->name_hash != holder->name_hash) continue;
        const uint64_t own = weight(&holder->holding), others = weight(&other->holding);
        is_alone = other->parent && (own > others || (own == others && index < i));
    }
    return combine(is_alone ? 0 : e->entries[holder->parent].key, holder->name_hash);
}

static void write_holding(const Entering *e, const Account *account) {
    const Holding *holding = &account->holding;
    RECORDER_PUT(e->tree->tracker->recorder, TABLE_HOLDINGS, datum_int(account->id), datum_int(e->census.id),
                 datum_int(account->instances), datum_int(holding->objects), datum_int(holding->bytes),
                 datum_int(holding->waiting_bytes), datum_int(holding->loaders), datum_int(holding->metaspace_bytes));
}

// Returns whether it has grown markedly.
static bool enter_holder(Ledger *ledger, const Entering *e, uint32_t index) {
    const Holder *holder = &e->holders[index];
    Entry *entry = &e->entries[index];
    entry->key = key_of(e, index);
    if (hmgeti(ledger->accounts, entry->key) < 0) {
        Account opened = {.key = entry->key, .id = (uint32_t)hmlen(ledger->accounts) + 1};
        hmputs(ledger->accounts, opened);
    }
    Account *account = hmgetp(ledger->accounts, entry->key);
    const uint64_t before = weight(&account->holding), now = weight(&holder->holding);
    entry->id = account->id;
    entry->is_at_peak = now > account->peak_bytes;
    if (entry->is_at_peak) account->peak_bytes = now;
    account->census = e->census.id;
    if (account->instances != holder->instances || memcmp(&account->holding, &holder->holding, sizeof(Holding)) != 0) {
        account->instances = holder->instances;
        account->holding = holder->holding;
        write_holding(e, account);
    }
    return entry->is_at_peak && now > before + before / MARKED_GROWTH;
}

static void close_absent_accounts(Ledger *ledger, const Entering *e) {
    for (Account *account = ledger->accounts; account < ledger->accounts + hmlen(ledger->accounts); account++) {
        if (account->census == e->census.id || account->instances == 0) continue;
        account->instances = 0;
        account->holding = (Holding){0};
        write_holding(e, account);
    }
}

// ---- Describing the holders that are at their peak

static Datum object_datum(const Tree *tree, uint32_t node) {
    return datum_id(node ? life_id(tree->tracker, tree->nodes[node].life) : 0);
}

static uint32_t rival_id(const Entering *e, const Holder *holder) {
    if (holder->rival_votes < LEAST_RIVAL_VOTES) return 0;
    return e->entries[holder->rival].id;
}

static void write_holder(const Entering *e, uint32_t index) {
    static const char *const kinds[] = {
        [HOLDER_STATIC] = "static",
        [HOLDER_FIELD] = "field",
        [HOLDER_LOCAL] = "local",
        [HOLDER_THREAD] = "thread",
        [HOLDER_CLASS] = "class",
        [HOLDER_THREAD_LOCAL] = "thread_local",
        [HOLDER_VM] = "vm",
        [HOLDER_SOFT] = "soft",
        [HOLDER_FINALIZER] = "finalizer",
        [HOLDER_JNI_GLOBAL] = "jni_global",
    };
    const Tree *tree = e->tree;
    const Holder *holder = &e->holders[index];
    OWNED_TEXT name = holder_name(holder);
    OWNED_TEXT target = class_type_name(target_class(e, holder));
    RECORDER_PUT(tree->tracker->recorder, TABLE_HOLDERS, datum_int(e->entries[index].id),
                 datum_id(e->entries[holder->parent].id), datum_text(kinds[holder->step.kind]), datum_text(name),
                 datum_id(holder->step.thread ? holder->step.thread->id : 0), datum_text(target),
                 datum_int(e->census.id), object_datum(tree, holder->newest_part),
                 object_datum(tree, holder->newest_loader), datum_id(rival_id(e, holder)));
}

static ptrdiff_t content_index(Content **contents, ContentKey key) {
    const ptrdiff_t index = hmgeti(*contents, key);
    if (index >= 0) return index;
    hmputs(*contents, (Content){.key = key});
    return hmlen(*contents) - 1;
}

static void content_add(Content *sum, const Content *part) {
    sum->objects += part->objects;
    sum->bytes += part->bytes;
    sum->recent_bytes += part->recent_bytes;
    if (part->newest > sum->newest) sum->newest = part->newest;
}

// Lives are in order of birth.
static uint32_t first_life_from(const Tracker *tracker, uint64_t id) {
    uint32_t low = 1, high = tracker->life_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (life_id(tracker, middle) < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Returns a hash map of what each describer holds, without what those below it hold.
static Content *sum_own_contents(const Entering *e) {
    const Tree *tree = e->tree;
    const Tracker *tracker = tree->tracker;
    const uint32_t first_recent = first_life_from(tracker, e->census.recent_object);
    Content *contents = NULL;
    uint32_t cache[1 << CACHE_BITS] = {0};
    for (const Node *node = tree->nodes + 1; node < tree->nodes + tree->count; node++) {
        const uint32_t holder = e->entries[node->holder].describer;
        if (!holder || node->is_waiting) continue;
        const Life *life = node_life(tree, node);
        const ContentKey key = {holder, tracker->contexts.all[life->context].first};
        uint32_t *cached = &cache[(key.holder * 8191 + key.context) * UINT32_C(0x9e3779b1) >> (32 - CACHE_BITS)];
        if (!contents || memcmp(&contents[*cached].key, &key, sizeof key) != 0)
            *cached = (uint32_t)content_index(&contents, key);
        const uint64_t size = life_size(tracker, life);
        content_add(&contents[*cached], &(Content){.newest = node->life,
                                                   .objects = 1,
                                                   .bytes = size,
                                                   .recent_bytes = node->life >= first_recent ? size : 0});
    }
    return contents;
}

static void add_to_ancestors(const Entering *e, Content **contents) {
    const size_t count = hmlenu(*contents);
    if (count == 0) return;
    Content *own = memory_copy(*contents, count * sizeof(Content));
    for (const Content *part = own; part < own + count; part++) {
        for (uint32_t above = part->key.holder; (above = e->entries[e->holders[above].parent].describer);) {
            const ptrdiff_t index = content_index(contents, (ContentKey){above, part->key.context});
            content_add(&(*contents)[index], part);
        }
    }
    free(own);
}

// What is recent counts for more, so that a small leak shows beside a large table.
static int compare_contents(const void *a, const void *b) {
    const Content *left = a, *right = b;
    if (left->key.holder != right->key.holder) return left->key.holder < right->key.holder ? -1 : 1;
    const uint64_t first = left->bytes / CONTENT_ROWS + left->recent_bytes,
                   second = right->bytes / CONTENT_ROWS + right->recent_bytes;
    if (first != second) return first > second ? -1 : 1;
    return (left->newest < right->newest) - (left->newest > right->newest);
}

static void write_contents(const Entering *e) {
    const Tracker *tracker = e->tree->tracker;
    Content *contents = sum_own_contents(e);
    add_to_ancestors(e, &contents);
    if (contents) qsort(contents, hmlenu(contents), sizeof *contents, compare_contents);
    for (size_t i = 0, rank = 0; i < hmlenu(contents); i++) {
        const Content *content = &contents[i];
        rank = i > 0 && content->key.holder == contents[i - 1].key.holder ? rank + 1 : 1;
        if (rank > CONTENT_ROWS) continue;
        RECORDER_PUT(tracker->recorder, TABLE_HOLDER_CONTENTS, datum_int(e->entries[content->key.holder].id),
                     datum_int(rank), datum_int(e->census.id), datum_int(context_id(tracker, content->key.context)),
                     datum_int(content->objects), datum_int(content->bytes), datum_int(content->recent_bytes),
                     datum_int(life_id(tracker, content->newest)));
    }
    hmfree(contents);
}

bool ledger_enter(Ledger *ledger, const Tree *tree, Holder *holders, CensusMark census) {
    Entering e = {tree, holders, NEW_ARRAY(Entry, arrlen(holders)), census, NULL};
    const uint64_t threshold = weight_threshold(holders);
    for (uint32_t index = 1; index < arrlenu(holders); index++) {
        if (weight(&holders[index].holding) > threshold || holders[index].is_wanted) arrput(e.entered, index);
    }
    bool has_grown = false;
    for (ptrdiff_t i = 0; i < arrlen(e.entered); i++) {
        Holder *holder = &holders[e.entered[i]];
        has_grown |= enter_holder(ledger, &e, e.entered[i]) && weight(&holder->holding) > threshold;
        holder->id = e.entries[e.entered[i]].id;
    }
    for (uint32_t index = 1; index < arrlenu(holders); index++)
        e.entries[index].describer = e.entries[index].is_at_peak ? index : e.entries[holders[index].parent].describer;
    close_absent_accounts(ledger, &e);
    for (uint32_t index = 1; index < arrlenu(holders); index++) {
        if (e.entries[index].is_at_peak) write_holder(&e, index);
    }
    write_contents(&e);
    arrfree(e.entered);
    free(e.entries);
    return has_grown;
}

void ledger_free(Ledger *ledger) { hmfree(ledger->accounts); }
