// The trace file being written. Rows and chunks go into an open transaction, which others see once it is committed.
// The first failure is kept: later writes do nothing, and the next commit reports it.
#pragma once

#include "recorder/digest.h"
#include "recorder/ring.h"
#include "schemas/datum.h"
#include "schemas/tables.h"

#include <sys/stat.h>

typedef struct Store Store;

typedef enum {
    STORE_SHARED, // others may read each commit
    // For a sealed process. It is one transaction with no journal, so the file is unusable until the last commit.
    // Once created, it needs only pread64, pwrite64 and close on its one descriptor.
    STORE_PRIVATE,
} StoreKind;

// Returns NULL, and leaves no file, on failure.
Store *store_create(const char *path, StoreKind kind, Error *err);
// Drops what is not committed.
void store_close(Store *store);

// A row of a plain table replaces the one with the same key.
void store_put(Store *store, TableId table, const Datum *values, size_t count);
#define STORE_PUT(store, table, ...) store_put(store, table, DATA(__VA_ARGS__))
// A row of a packed table that lasts only until store_drop_drafts.
void store_put_draft(Store *store, TableId table, const Datum *values, size_t count);
void store_drop_drafts(Store *store);
// The rows must follow those of the stream's last batch.
void store_batch(Store *store, Batch batch);

DigestText store_digest(const Store *store);
// Known once it is sealed.
uint64_t store_file_bytes(const Store *store);
bool store_has_failed(const Store *store);
// Whether `file` is the trace, or one that SQLite keeps beside it. Any thread may ask this and the next.
bool store_uses_file(const Store *store, const struct stat *file);
// Whether the trace has been deleted.
bool store_is_lost(const Store *store);
bool store_commit(Store *store, Error *err);
// The last commit of a trace that is not complete.
bool store_cut(Store *store, Error *err);
// That of one that is: adds the checksums, and folds the write-ahead log into the file.
bool store_seal(Store *store, Error *err);
