#include "analyzer/sql/catalog.h"

#include "schemas/snapshot.h"
#include "schemas/trace_file.h"
#include "support/memory.h"
#include "support/text_stream.h"

Table catalog_columns(Database *db, const char *table) {
    Table columns = table_of((const Column[]){PLAIN_COLUMN("name"), PLAIN_COLUMN("type"), {0}});
    sqlite3_stmt *statement = db_prepare(db, "SELECT * FROM \"%w\"", table);
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        Datum row[] = {datum_text(sqlite3_column_name(statement, i)),
                       datum_text(sqlite3_column_decltype(statement, i))};
        table_add_row(&columns, row);
    }
    sqlite3_finalize(statement);
    return columns;
}

static char *column_list(Database *db, const char *table) {
    Table columns = catalog_columns(db, table);
    TextStream list;
    FILE *out = text_stream_open(&list);
    for (size_t row = 0; row < table_row_count(&columns); row++)
        fprintf(out, "%s%s", row ? ", " : "", table_text(&columns, row, "name"));
    table_free(&columns);
    return text_stream_close(&list);
}

static void add_relations(Database *db, Table *tables, const char *kind, const Relation *relations, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (relations[i].internal) continue;
        char *columns = column_list(db, relations[i].name);
        table_add_row(tables, (Datum[]){datum_text(relations[i].name), datum_text(kind), datum_text(columns)});
        free(columns);
    }
}

Table catalog_tables(Database *db) {
    Table tables = table_of((const Column[]){PLAIN_COLUMN("name"), PLAIN_COLUMN("kind"), PLAIN_COLUMN("columns"), {0}});
    if (trace_file_is_snapshot(db->handle)) {
        add_relations(db, &tables, "table", snapshot_tables, SNAPSHOT_TABLE_COUNT);
        add_relations(db, &tables, "view", &snapshot_lives_view, 1);
    }
    add_relations(db, &tables, "events", virtual_tables, VIRTUAL_COUNT);
    add_relations(db, &tables, "table", plain_tables, TABLE_COUNT);
    add_relations(db, &tables, "view", plain_views, plain_view_count);
    add_relations(db, &tables, "view", &stack_totals_view, 1);
    return tables;
}

Table catalog_words(Database *db) {
    Table words = table_of((const Column[]){PLAIN_COLUMN("word"), {0}});
    Table tables = catalog_tables(db);
    for (size_t i = 0; i < table_row_count(&tables); i++) {
        table_add_row(&words, table_value(&tables, i, "name"));
        Table columns = catalog_columns(db, table_text(&tables, i, "name"));
        for (size_t j = 0; j < table_row_count(&columns); j++) table_add_row(&words, table_value(&columns, j, "name"));
        table_free(&columns);
    }
    table_free(&tables);
    return words;
}
