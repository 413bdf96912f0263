// The loadable extension: `.load tenure.so` adds the virtual tables to an SQLite client that has a trace open.
#include "analyzer/trace/virtual_tables.h"
#include "schemas/trace_file.h"

#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT1

enum { OLDEST_SQLITE = 3038000 }; // for sqlite3_vtab_in

__attribute__((visibility("default"))) int sqlite3_tenure_init(sqlite3 *db, char **message,
                                                               const sqlite3_api_routines *api);

int sqlite3_tenure_init(sqlite3 *db, char **message, const sqlite3_api_routines *api) {
    SQLITE_EXTENSION_INIT2(api)
    Error err;
    if (sqlite3_libversion_number() < OLDEST_SQLITE) {
        error_set(&err, "it needs SQLite 3.38 or later, and this is %s", sqlite3_libversion());
    } else if (!*sqlite3_db_filename(db, "main")) {
        error_set(&err, "open a trace first, as in `sqlite3 -readonly run.trace`");
    } else if (trace_file_check_readable(db, &err) && trace_file_check_tables(db, &err) &&
               trace_file_check_has_events(db, &err) && virtual_tables_add(db, NULL, &err)) {
        return SQLITE_OK;
    }
    *message = sqlite3_mprintf("tenure: %s", err.message);
    return SQLITE_ERROR;
}
