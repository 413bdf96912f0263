#include "analyzer/trace/packed.h"

#include "schemas/segment.h"
#include "support/containers.h"

#include <string.h>

// How the rows of merged contexts combine. The columns after the key are added up, but for one that is a maximum.
typedef struct {
    int key_columns; // with the context's id; 0 for a table that is not kept by thread
    int max_column;  // or 0
} Combining;

static const Combining combinings[TABLE_COUNT] = {
    [TABLE_ALLOCATION_TOTALS] = {1, 10},
    [TABLE_HISTOGRAMS] = {3, 0},
    [TABLE_LOCK_TOTALS] = {2, 4},
};

// A key's columns after the first are two numbers or a short word.
typedef struct {
    uint64_t context;
    union {
        int64_t numbers[2];
        char word[16];
    };
} SumKey;

typedef struct {
    SumKey key;
    Datum row[SEGMENT_MAX_COLUMNS]; // a word's text is in the key
} Sum;

typedef struct {
    uint32_t key, value;
} ContextEntry;

typedef struct {
    const Merging *merging;
    uint32_t **merged_into;
    ContextEntry *on_other_side; // hash map: from a first context, the first sibling that is apart from it
    bool *is_apart;              // growable array, by context

    TableId table;
    sqlite3_stmt *insert;
    int column_count;
    Sum *sums; // hash map
} Unpacking;

static bool fail_as_damaged(const Unpacking *unpacking, Error *err) {
    return error_prefix(err, "damaged: table %s", plain_tables[unpacking->table].name);
}

static bool insert_row(const Unpacking *unpacking, const Datum *row, Error *err) {
    for (int i = 0; i < unpacking->column_count; i++) database_bind(unpacking->insert, i + 1, row[i]);
    sqlite3_step(unpacking->insert);
    int code = sqlite3_reset(unpacking->insert);
    if (code == SQLITE_OK) return true;
    database_error(sqlite3_db_handle(unpacking->insert), err);
    if (code == SQLITE_CONSTRAINT || code == SQLITE_MISMATCH) return fail_as_damaged(unpacking, err);
    return error_prefix(err, "cannot unpack its totals into a temporary file (TMPDIR says where)");
}

static int64_t integer_of(Datum value) { return value.kind == DATUM_INTEGER ? value.integer : 0; }
static double real_of(Datum value) { return value.kind == DATUM_REAL ? value.real : (double)integer_of(value); }

static bool merge_context(Unpacking *unpacking, const Datum *row, Error *err) {
    const Merging *merging = unpacking->merging;
    uint32_t id = (uint32_t)arrlenu(*unpacking->merged_into);
    int64_t thread = integer_of(row[CONTEXT_THREAD]), sibling = integer_of(row[CONTEXT_SIBLING]);
    if (integer_of(row[CONTEXT_ID]) != id || sibling < 0 || sibling >= id) {
        error_set(err, "row %u is missing, or comes before its sibling", id);
        return fail_as_damaged(unpacking, err);
    }
    bool is_apart = merging->thread_count &&
                    bsearch(&thread, merging->threads_apart, merging->thread_count, sizeof thread, compare_int64);
    arrput(unpacking->is_apart, is_apart);
    uint32_t first = (uint32_t)sibling, into = first;
    if (first && is_apart != unpacking->is_apart[first]) {
        if (hmgeti(unpacking->on_other_side, first) < 0) hmput(unpacking->on_other_side, first, id);
        into = hmget(unpacking->on_other_side, first);
    }
    arrput(*unpacking->merged_into, into);
    if (into) (*unpacking->merged_into)[into] = into;
    return (into && into != id) || insert_row(unpacking, row, err);
}

static void combine(Datum *sum, Datum more, bool is_max) {
    if (is_max) {
        if (integer_of(more) > integer_of(*sum)) *sum = more;
    } else if (sum->kind == DATUM_REAL || more.kind == DATUM_REAL || real_of(*sum) + real_of(more) > 0x1p62) {
        *sum = datum_real(real_of(*sum) + real_of(more));
    } else {
        *sum = datum_int((uint64_t)integer_of(*sum) + (uint64_t)integer_of(more));
    }
}

static void add_to_sum(Unpacking *unpacking, uint32_t context, const Datum *row) {
    const Combining *combining = &combinings[unpacking->table];
    SumKey key = {.context = context};
    for (int i = 1; i < combining->key_columns; i++) key.numbers[i - 1] = integer_of(row[i]);
    if (row[1].kind == DATUM_TEXT) strncpy(key.word, row[1].text, sizeof key.word - 1);
    Sum *sum = hmgetp_null(unpacking->sums, key);
    if (!sum) {
        Sum first = {key, {datum_int(context), row[1].kind == DATUM_TEXT ? datum_text("") : datum_null()}};
        hmputs(unpacking->sums, first);
        sum = hmgetp(unpacking->sums, key);
    }
    for (int i = combining->key_columns; i < unpacking->column_count; i++) {
        if (sum->row[i].kind == DATUM_NULL) sum->row[i] = datum_int(0);
        combine(&sum->row[i], row[i], i == combining->max_column);
    }
}

static bool insert_sums(const Unpacking *unpacking, Error *err) {
    for (Sum *sum = unpacking->sums; sum && sum < unpacking->sums + hmlen(unpacking->sums); sum++) {
        for (int i = 1; i < combinings[unpacking->table].key_columns; i++) {
            bool is_word = sum->row[i].kind == DATUM_TEXT;
            sum->row[i] = is_word ? datum_text(sum->key.word) : datum_int((uint64_t)sum->key.numbers[i - 1]);
        }
        if (!insert_row(unpacking, sum->row, err)) return false;
    }
    return true;
}

static bool take_row(void *context, const Datum *row, Error *err) {
    Unpacking *unpacking = context;
    if (!unpacking->merging) return insert_row(unpacking, row, err);
    if (unpacking->table == TABLE_CONTEXTS) return merge_context(unpacking, row, err);
    uint64_t id = combinings[unpacking->table].key_columns ? (uint64_t)integer_of(row[0]) : 0;
    uint32_t into = id < arrlenu(*unpacking->merged_into) ? (*unpacking->merged_into)[id] : 0;
    if (into) add_to_sum(unpacking, into, row);
    return into || insert_row(unpacking, row, err);
}

static sqlite3_stmt *create_table(sqlite3 *db, const Relation *table, Error *err) {
    if (!database_run(db, err, "DROP TABLE IF EXISTS temp.%s; CREATE TEMP TABLE %s %s", table->name, table->name,
                      table->definition)) {
        return NULL;
    }
    sqlite3_stmt *all = database_prepare(db, err, "SELECT * FROM temp.%s", table->name);
    if (!all) return NULL;
    int columns = sqlite3_column_count(all);
    sqlite3_finalize(all);
    return database_prepare_insert(db, table->name, columns, err);
}

static bool unpack_table(sqlite3 *db, Unpacking *unpacking, TableId table, Error *err) {
    unpacking->table = table;
    unpacking->insert = create_table(db, &plain_tables[table], err);
    if (!unpacking->insert) return false;
    unpacking->column_count = sqlite3_bind_parameter_count(unpacking->insert);
    bool ok =
        segments_visit(db, table, unpacking->column_count, take_row, unpacking, err) && insert_sums(unpacking, err);
    sqlite3_finalize(unpacking->insert);
    hmfree(unpacking->sums);
    return ok;
}

bool packed_unpack(sqlite3 *db, const Merging *merging, uint32_t **merged_into, Error *err) {
    Unpacking unpacking = {.merging = merging, .merged_into = merged_into};
    if (merging) { // for id 0
        arrput(*merged_into, 0);
        arrput(unpacking.is_apart, false);
    }
    bool ok = database_run(db, err, "PRAGMA temp.cache_size = -32768; SAVEPOINT unpack");
    for (TableId table = FIRST_PACKED_TABLE; ok && table < TABLE_COUNT; table++)
        ok = unpack_table(db, &unpacking, table, err);
    hmfree(unpacking.on_other_side);
    arrfree(unpacking.is_apart);
    return ok && database_run(db, err, "RELEASE unpack");
}
