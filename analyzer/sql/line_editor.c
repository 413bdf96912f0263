#include "analyzer/sql/line_editor.h"

#include "support/memory.h"

#include <editline/readline.h>
#include <string.h>

enum { HISTORY_LINES = 1000 };

static const Table *completions;
static char *history_path; // NULL without a home folder

// libedit calls this until it returns NULL, with `state` 0 the first time, and frees the results.
static char *next_completion(const char *prefix, int state) {
    static size_t row;
    if (state == 0) row = 0;
    while (row < table_row_count(completions)) {
        const char *word = table_text(completions, row++, "word");
        if (strncmp(word, prefix, strlen(prefix)) == 0) return text_copy(word);
    }
    return NULL;
}

void line_editor_open(const Table *words) {
    completions = words;
    rl_readline_name = "tenure-analyze";
    rl_basic_word_break_characters = " \t\n,.()=<>+*/|";
    rl_completion_entry_function = next_completion;
    using_history();
    stifle_history(HISTORY_LINES);
    const char *home = getenv("HOME");
    if (!home) return;
    history_path = text_format("%s/.tenure_history", home);
    read_history(history_path);
}

char *line_editor_read(const char *prompt) {
    char *typed = readline(prompt);
    if (!typed) {
        putchar('\n');
        return NULL;
    }
    if (*typed) add_history(typed);
    char *line = text_format("%s\n", typed);
    free(typed);
    return line;
}

void line_editor_close(void) {
    if (history_path) write_history(history_path);
    free(history_path);
    history_path = NULL;
    completions = NULL;
}
