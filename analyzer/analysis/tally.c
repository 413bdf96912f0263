#include "analyzer/analysis/tally.h"

#include "schemas/events.h"
#include "support/containers.h"

enum { MAX_OLD_LIFETIME = 16 };

// A bucket that is used moves up, so that the search stays short.
static void count(Tally *tally, Measure measure, uint64_t key, uint64_t size) {
    TallyBucket **buckets = &tally->histograms[measure];
    size_t at = 0;
    while (at < arrlenu(*buckets) && (*buckets)[at].key != key) at++;
    if (at == arrlenu(*buckets)) arrput(*buckets, (TallyBucket){.key = key});
    TallyBucket bucket = (*buckets)[at];
    (*buckets)[at] = (*buckets)[at / 2];
    (*buckets)[at / 2] = (TallyBucket){key, bucket.objects + 1, bucket.bytes + size};
}

static void count_old_lifetime(Tally *tally, const TraceObject *object, const uint64_t *gc_clocks) {
    uint64_t death = object->birth_bytes + object->lifetime_bytes, outlived = 0;
    if (object->promoted_gc <= arrlenu(gc_clocks) && death < gc_clocks[object->promoted_gc - 1])
        count(tally, MEASURE_DEAD_PROMOTION, 0, object->size);
    if (!gc_clocks || (!object->collected_gc && death >= arrlast(gc_clocks))) return;
    for (uint64_t next = object->promoted_gc; next < arrlenu(gc_clocks) && gc_clocks[next] < death; next++)
        if (++outlived == MAX_OLD_LIFETIME) break;
    count(tally, MEASURE_OLD_LIFETIME, outlived, object->size);
}

void tally_add(Tally *tally, const TraceObject *object, const uint64_t *gc_clocks) {
    uint64_t size = object->size, lifetime = object->lifetime_bytes;
    tally->objects++;
    tally->bytes += size;
    if (object->last_age) count(tally, MEASURE_AGE, object->last_age, size);
    if (object->promoted_gc) count(tally, MEASURE_PROMOTION, object->promotion, size);
    if (object->fate != FATE_UNKNOWN) count(tally, MEASURE_ESCAPE, object->escape, size);
    if (object->fate != FATE_DEAD) return;
    count(tally, MEASURE_LIFETIME, lifetime ? 64 - (uint64_t)__builtin_clzll(lifetime) : 0, size);
    tally->lifetime_sum += (double)lifetime;
    if (lifetime > tally->lifetime_max) tally->lifetime_max = lifetime;
    if (object->promoted_gc) count_old_lifetime(tally, object, gc_clocks);
}

void tally_free(Tally *tally) {
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) arrfree(tally->histograms[measure]);
}

TallyWriter tally_writer_open(Database *db) {
    return (TallyWriter){db, db_prepare(db, "INSERT INTO allocation_totals VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"),
                         db_prepare(db, "INSERT INTO histograms VALUES (?,?,?,?,?)")};
}

void tally_write(const TallyWriter *writer, uint64_t context, const Tally *tally) {
    if (tally->objects == 0) return;
    TallyBucket sums[MEASURE_COUNT] = {{0}};
    uint64_t states[ESCAPE_GLOBAL + 1] = {0}, shared = 0;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        for (size_t i = 0; i < arrlenu(tally->histograms[measure]); i++) {
            TallyBucket bucket = tally->histograms[measure][i];
            DB_EXECUTE(writer->db, writer->histograms, datum_int(context), datum_int(measure), datum_int(bucket.key),
                       datum_int(bucket.objects), datum_int(bucket.bytes));
            sums[measure].objects += bucket.objects;
            sums[measure].bytes += bucket.bytes;
            if (measure != MEASURE_ESCAPE) continue;
            states[escape_state(bucket.key)] += bucket.objects;
            if (escape_shared(bucket.key)) shared += bucket.objects;
        }
    }
    TallyBucket promoted = sums[MEASURE_PROMOTION], settled = sums[MEASURE_ESCAPE], dead = sums[MEASURE_LIFETIME];
    DB_EXECUTE(writer->db, writer->totals, datum_int(context), datum_int(tally->objects), datum_int(tally->bytes),
               datum_int(promoted.objects), datum_int(promoted.bytes), datum_int(settled.objects - dead.objects),
               datum_int(settled.bytes - dead.bytes), datum_int(dead.objects), datum_int(dead.bytes),
               datum_real(tally->lifetime_sum), datum_int(tally->lifetime_max), datum_int(states[ESCAPE_NONE]),
               datum_int(states[ESCAPE_ARG]), datum_int(states[ESCAPE_GLOBAL]), datum_int(shared));
}

void tally_writer_close(const TallyWriter *writer) {
    sqlite3_finalize(writer->totals);
    sqlite3_finalize(writer->histograms);
}
