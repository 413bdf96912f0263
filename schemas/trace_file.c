#include "schemas/trace_file.h"

#include "schemas/events.h"
#include "schemas/version.h"
#include "support/fatal.h"
#include "support/memory.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUSY_MILLISECONDS = 5000 };

static void remove_side_files(const char *path) {
    static const char *const suffixes[] = {"-wal", "-shm", "-journal"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char *side = text_format("%s%s", path, suffixes[i]);
        unlink(side);
        free(side);
    }
}

// A byte past those that SQLite locks.
static struct flock recording_lock(void) {
    return (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = (1 << 30) + 1024, .l_len = 1};
}

int trace_file_claim(const char *path, Error *err) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    struct flock lock = recording_lock();
    if (descriptor >= 0 && fcntl(descriptor, F_OFD_SETLK, &lock) == 0) return descriptor;
    error_set(err, "cannot lock it: %s; name another file with -o", strerror(errno));
    if (descriptor >= 0) close(descriptor);
    return -1;
}

static bool is_being_recorded(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return false;
    struct flock lock = recording_lock();
    bool locked = fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(descriptor);
    return locked;
}

bool trace_file_check_replaceable(const char *path, Error *err) {
    struct stat status;
    if (lstat(path, &status) != 0) return errno == ENOENT || error_set(err, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode)) {
        return error_set(err, "it is not a regular file; name another with -o");
    }
    return !is_being_recorded(path) ||
           error_set(err, "it is still being recorded; wait for that run to end, or name another file with -o");
}

bool trace_file_remove(const char *path, Error *err) {
    if (!trace_file_check_replaceable(path, err)) return false;
    if (unlink(path) != 0 && errno != ENOENT) {
        return error_set(err, "cannot replace it: %s; name another file with -o", strerror(errno));
    }
    remove_side_files(path);
    return true;
}

static bool create_schema(sqlite3 *db, Error *err) {
    bool ok = database_run(db, err,
                           "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; "
                           "PRAGMA application_id = %d",
                           TRACE_APPLICATION_ID);
    for (int table = 0; ok && table < FIRST_PACKED_TABLE; table++) {
        ok = database_run(db, err, "CREATE TABLE %s %s", plain_tables[table].name, plain_tables[table].definition);
    }
    for (size_t view = 0; ok && view < FILE_VIEW_COUNT; view++) {
        ok = database_run(db, err, "CREATE VIEW %s AS %s", plain_views[view].name, plain_views[view].definition);
    }
    return ok && database_run(db, err,
                              "INSERT INTO meta VALUES ('format_version', %d), ('execution_version', %d), "
                              "('complete', 0), ('stripped', 0); COMMIT",
                              TRACE_FORMAT_VERSION, TRACE_EXECUTION_VERSION);
}

static bool cannot_create(int error, Error *err) {
    if (error == EEXIST) return error_set(err, "it already exists; use --force to overwrite it");
    return error_set(err, "cannot create it: %s; name another file with -o", strerror(error));
}

bool trace_file_check_absent(const char *path, Error *err) {
    if (lstat(path, &(struct stat){0}) == 0) return cannot_create(EEXIST, err);
    return (errno == ENOENT && path[0]) || cannot_create(errno, err);
}

static bool create_empty(const char *path, Error *err) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0) return cannot_create(errno, err);
    close(descriptor);
    remove_side_files(path); // of an earlier trace with this name, which SQLite would take for this one's
    return true;
}

bool trace_file_move(const char *from, const char *path, bool overwrite, Error *err) {
    if (access(from, F_OK) != 0) return error_set(err, "it was deleted while it was being written");
    if ((overwrite && !trace_file_remove(path, err)) || !create_empty(path, err)) return false;
    if (rename(from, path) == 0) return true;
    cannot_create(errno, err);
    unlink(path);
    return false;
}

static sqlite3 *create(const char *path, const char *parameters, Error *err) {
    if (!create_empty(path, err)) return NULL;
    sqlite3 *db = database_open(path, SQLITE_OPEN_READWRITE, parameters, err);
    if (db && create_schema(db, err)) return db;
    error_prefix(err, "cannot write");
    sqlite3_close(db);
    unlink(path);
    return NULL;
}

sqlite3 *trace_file_create(const char *path, Error *err) { return create(path, "", err); }
sqlite3 *trace_file_create_private(const char *path, Error *err) { return create(path, "vfs=unix-none", err); }

// The start of an SQLite file. Numbers are big-endian.
typedef struct {
    char magic[16];
    uint16_t page_size;
    uint8_t write_version; // 2 with a write-ahead log
    uint8_t other[9];
    uint32_t page_count;
} FileHeader;

static bool check_header(const FileHeader *header, int64_t file_size, Error *err) {
    if (memcmp(header->magic, "SQLite format 3", sizeof header->magic) != 0) {
        return error_set(err, "not a Tenure trace; make one with `tenure record`");
    }
    int64_t expected = (int64_t)be16toh(header->page_size) * be32toh(header->page_count);
    if (header->write_version != 2 && file_size < expected) {
        return error_set(err, "damaged: truncated at byte %" PRId64 " of %" PRId64 "; copy or record it again",
                         file_size, expected);
    }
    return true;
}

static bool read_header(const char *path, FileHeader *header, Error *err) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return error_set(err, "cannot open it: %s; give the path of a trace", strerror(errno));
    struct stat status = {0};
    bool readable =
        fstat(descriptor, &status) == 0 && (!S_ISREG(status.st_mode) || read(descriptor, header, sizeof *header) >= 0);
    if (!readable) error_set(err, "cannot read it: %s", strerror(errno));
    close(descriptor);
    return readable && check_header(header, status.st_size, err);
}

// How a trace stands with its write-ahead log and the log's index, the -shm file.
typedef enum {
    LOG_AS_USUAL,
    LOG_LOST,   // an unfinished trace was moved without it, so it has no writer, and needs no new log beside it
    INDEX_LOST, // and none can be made in that folder; with no writer, it can be kept in memory
} LogState;

static sqlite3 *open_untrusted(const char *path, LogState log, Error *err) {
    static const char *const parameters[] = {
        [LOG_AS_USUAL] = "", [LOG_LOST] = "immutable=1", [INDEX_LOST] = "vfs=unix-none"};
    sqlite3 *db = database_open(path, SQLITE_OPEN_READONLY, parameters[log], err);
    if (!db) return NULL;
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_busy_timeout(db, BUSY_MILLISECONDS);
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, log == INDEX_LOST, NULL);
    if (database_run(db, err, "%s PRAGMA cell_size_check = ON; BEGIN; SELECT count(*) FROM sqlite_schema",
                     log == INDEX_LOST ? "PRAGMA main.locking_mode = EXCLUSIVE;" : ""))
        return db;
    int code = sqlite3_errcode(db);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) error_prefix(err, "damaged: its header or list of tables");
    sqlite3_close(db);
    return NULL;
}

static LogState log_state(const char *path) {
    OWNED_TEXT target = realpath(path, NULL);
    OWNED_TEXT log = text_format("%s-wal", target ? target : path);
    OWNED_TEXT index = text_format("%s-shm", target ? target : path);
    if (access(log, F_OK) != 0) return LOG_LOST;
    return access(index, F_OK) != 0 && access(dirname(log), W_OK) != 0 ? INDEX_LOST : LOG_AS_USUAL;
}

sqlite3 *trace_file_open(const char *path, Error *err) {
    FileHeader header = {0};
    if (!read_header(path, &header, err)) return NULL;
    return open_untrusted(path, header.write_version == 2 ? log_state(path) : LOG_AS_USUAL, err);
}

static bool make_private(void *shared, size_t size) {
    void *copy = memcpy(memory_reserve(size, "the index of a trace's log"), shared, size);
    return mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, shared) != MAP_FAILED;
}

bool trace_file_unshare(sqlite3 *db, Error *err) {
    enum { REGION_SIZE = 1 << 15 }; // of SQLite's index, which it maps in whole pages
    if (!database_uses_wal(db, "PRAGMA journal_mode", &(Error){0})) return true;
    sqlite3_file *file = NULL;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    size_t size = align_up(REGION_SIZE, (uint64_t)getpagesize());
    for (int region = 0;; region += (int)(size / REGION_SIZE)) {
        volatile void *shared = NULL;
        int status = file->pMethods->xShmMap(file, region, REGION_SIZE, false, &shared);
        if (!shared)
            return status == SQLITE_OK || (status & 0xff) == SQLITE_READONLY ||
                   error_set(err, "cannot read its -shm file: %s", sqlite3_errstr(status));
        if (!make_private((void *)shared, size))
            return error_set(err, "cannot copy its -shm file: %s", strerror(errno));
    }
}

// The hashes of the outputs go with the inputs: a short secret that was printed could be found from them by trial.
sqlite3_stmt *trace_file_select_without_inputs(sqlite3 *db, TableId table, Error *err) {
    const char *name = plain_tables[table].name;
    if (table != TABLE_CHUNKS && table != TABLE_CHUNK_DATA)
        return database_prepare(db, err, "SELECT * FROM main.%s", name);
    return database_prepare(
        db, err, "SELECT * FROM main.%s WHERE id IN (SELECT id FROM main.chunks WHERE stream NOT IN (%d, %d))", name,
        STREAM_INPUTS, STREAM_OUTPUTS);
}

char *trace_file_text(sqlite3 *db, const char *key) {
    Error ignored;
    sqlite3_stmt *row = database_prepare(db, &ignored, "SELECT value FROM main.meta WHERE key = %Q", key);
    const char *value = row && sqlite3_step(row) == SQLITE_ROW ? (const char *)sqlite3_column_text(row, 0) : NULL;
    char *text = text_copy(value ? value : "");
    sqlite3_finalize(row);
    return text;
}

int64_t trace_file_integer(sqlite3 *db, const char *key) {
    char *text = trace_file_text(db, key);
    int64_t value = strtoll(text, NULL, 10);
    free(text);
    return value;
}
