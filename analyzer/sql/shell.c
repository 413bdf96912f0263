#include "analyzer/sql/shell.h"

#include "analyzer/sql/catalog.h"
#include "analyzer/sql/line_editor.h"
#include "analyzer/sql/script.h"
#include "support/memory.h"
#include "support/quote.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

typedef struct {
    Database *db;
    Terminal terminal;
    Format format;
    sqlite3_str *pending; // the lines of a statement that has not ended yet
    bool done;
} Shell;

static const char HELP[] = "End a statement with a semicolon. Tab completes the names of tables and columns.\n"
                           "  .tables           list the tables and views\n"
                           "  .columns TABLE    list a table's columns\n"
                           "  .format FORMAT    write results as table, csv or json\n"
                           "  .quit             leave, as Ctrl-D does\n"
                           "Ctrl-C ends a query, or drops the statement being typed.\n";

static void show(Shell *shell, Table table) {
    if (!shell->db->failed) rows_write_table(&shell->terminal, shell->format, &table);
    if (!shell->db->failed && shell->format == FORMAT_JSON) fputc('\n', shell->terminal.out);
    table_free(&table);
}

static void run_dot_command(Shell *shell, const char *line) {
    char command[32] = "";
    char argument[256] = "";
    sscanf(line, " .%31[a-z] %255[^; \t\r\n]", command, argument);
    bool columns = strcmp(command, "columns") == 0 || strcmp(command, "schema") == 0;
    if (strcmp(command, "tables") == 0 || (columns && !*argument))
        show(shell, catalog_tables(shell->db));
    else if (columns)
        show(shell, catalog_columns(shell->db, argument));
    else if (strcmp(command, "format") == 0 || strcmp(command, "mode") == 0)
        shell->db->failed = !format_parse(argument, &shell->format, &shell->db->error);
    else if (strcmp(command, "help") == 0)
        fputs(HELP, shell->terminal.out);
    else if (strcmp(command, "quit") == 0 || strcmp(command, "exit") == 0)
        shell->done = true;
    else
        db_fail(shell->db, "unknown command '.%s'; '.help' lists the commands", command);
}

static const char *pending_sql(const Shell *shell) {
    const char *sql = sqlite3_str_value(shell->pending);
    return sql ? sql : "";
}

static void run_pending(Shell *shell) {
    if (sqlite3_str_errcode(shell->pending) != SQLITE_OK) db_fail(shell->db, "the statement is too long");
    script_run(shell->db, pending_sql(shell), &shell->terminal, shell->format);
    sqlite3_str_reset(shell->pending);
}

// Skips white space and comments, but not a comment that has yet to end.
static const char *first_token(const char *sql) {
    for (;;) {
        sql += strspn(sql, " \t\r\n\f");
        const char *comment_end = strncmp(sql, "/*", 2) == 0 ? strstr(sql + 2, "*/") : NULL;
        if (!comment_end && strncmp(sql, "--", 2) != 0) return sql;
        sql = comment_end ? comment_end + 2 : strchrnul(sql, '\n');
    }
}

static void take_line(Shell *shell, const char *line) {
    sqlite3_str_appendall(shell->pending, line);
    const char *start = first_token(pending_sql(shell));
    bool is_dot_command = *start == '.';
    if (is_dot_command) run_dot_command(shell, start);
    if (is_dot_command || (!*start && sqlite3_str_errcode(shell->pending) == SQLITE_OK))
        sqlite3_str_reset(shell->pending);
    else if ((strchr(line, ';') || strstr(line, "*/")) && sqlite3_complete(start))
        run_pending(shell);
}

// Moving the temporary storage would empty it, and with it go the totals.
static int keep_temporary_tables(void *unused, int action, const char *name, const char *value, const char *schema,
                                 const char *trigger) {
    (void)unused, (void)schema, (void)trigger;
    return action == SQLITE_PRAGMA && value && sqlite3_strlike("temp_store%", name, 0) == 0 ? SQLITE_DENY : SQLITE_OK;
}

static Shell shell_begin(Database *db, Format format) {
    sqlite3_set_authorizer(db->handle, keep_temporary_tables, NULL);
    return (Shell){.db = db, .terminal = terminal_of(stdout), .format = format, .pending = sqlite3_str_new(db->handle)};
}

static void shell_end(Shell *shell) { sqlite3_free(sqlite3_str_finish(shell->pending)); }

static const char *without_byte_order_mark(const char *line) {
    return strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line;
}

void shell_run_stream(Database *db, FILE *in, Format format) {
    Shell shell = shell_begin(db, format);
    char *line = NULL;
    size_t capacity = 0;
    while (!shell.done && !db->failed && getline(&line, &capacity, in) >= 0)
        take_line(&shell, without_byte_order_mark(line));
    if (ferror(in)) db_fail(db, "cannot read the query: %s", strerror(errno));
    run_pending(&shell);
    free(line);
    shell_end(&shell);
}

static Database *interruptible;

static void interrupt_query(int signal_number) {
    (void)signal_number;
    interruptible->interrupted = true;
}

static void report_and_clear_failure(Database *db) {
    if (!db->failed) return;
    fflush(stdout);
    quote_terminal(stderr, db->error.message);
    fputc('\n', stderr);
    db->failed = false;
}

void shell_run_interactive(Database *db, Format format) {
    Shell shell = shell_begin(db, format);
    Table words = catalog_words(db);
    line_editor_open(&words);
    interruptible = db;
    struct sigaction on_interrupt = {.sa_handler = interrupt_query, .sa_flags = SA_RESTART};
    struct sigaction before;
    sigaction(SIGINT, &on_interrupt, &before);
    puts("Type SQL, '.tables' to see what there is, or '.help'.");
    while (!shell.done) {
        char *line = line_editor_read(*pending_sql(&shell) ? " ...> " : "sql> ");
        if (!line && !db->interrupted) break;
        db->interrupted = false;
        if (line)
            take_line(&shell, line);
        else
            sqlite3_str_reset(shell.pending);
        db->interrupted = false;
        report_and_clear_failure(db);
        free(line);
    }
    sigaction(SIGINT, &before, NULL);
    line_editor_close();
    table_free(&words);
    shell_end(&shell);
}
