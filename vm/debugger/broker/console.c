#include "support/containers.h"
#include "support/printable.h"
#include "vm/debugger/broker/user.h"

#include <editline/readline.h>
#include <signal.h>
#include <unistd.h>

enum { HISTORY_LINES = 1000, LINE_LIMIT = 1 << 16 };

// libedit and signal handlers take no context.
static struct {
    User user;
    bool is_interactive;
    char *history_path; // or NULL
    Completer completer;
    StringList completions;
    volatile sig_atomic_t is_interrupted;
} console;

void console_print(bool is_error, const char *text) {
    FILE *out = is_error ? stderr : stdout;
    StringList lines = string_list_split(text, '\n');
    for (ptrdiff_t i = 0; i < arrlen(lines); i++) {
        OWNED_TEXT shown = text_printable(lines[i]);
        fprintf(out, "%s%s", i ? "\n" : "", shown);
    }
    string_list_free(&lines);
    fflush(out);
}

static void tell(User *self, const uint8_t *bytes, size_t size) {
    (void)self, (void)size;
    console_print(false, (const char *)bytes);
}

// libedit calls this until it returns NULL, with `state` 0 the first time, and frees the results.
static char *next_completion(const char *prefix, int state) {
    (void)prefix;
    if (state == 0) {
        OWNED_TEXT line = text_format("%.*s", rl_point, rl_line_buffer);
        string_list_free(&console.completions);
        console.completions = console.completer.complete(console.completer.context, line);
    }
    if (arrlen(console.completions) == 0) return NULL;
    OWNED_TEXT word = arrpop(console.completions);
    return text_printable(word);
}

static bool wants_attention(User *self) {
    (void)self;
    const bool is_interrupted = console.is_interrupted;
    console.is_interrupted = false;
    return is_interrupted;
}

static char *edit_line(void) {
    char *line = readline("(tenure) ");
    const bool is_cancelled = !line && wants_attention(NULL);
    if (line && *line) add_history(line);
    if (!line) putchar('\n');
    return line || !is_cancelled ? line : text_copy("#");
}

// What is past the limit is dropped, and the line is then too long for any command.
static char *read_line(void) {
    char *line = memory_zeroed(LINE_LIMIT + 1, 1);
    size_t length = 0;
    int letter;
    while ((letter = getchar()) != EOF && letter != '\n')
        if (length < LINE_LIMIT) line[length++] = (char)letter;
    if (letter == EOF && length == 0) text_replace(&line, NULL);
    return line;
}

static bool listen_for_line(User *self, Completer completer, Message *input) {
    wants_attention(self);
    console.completer = completer;
    char *line = console.is_interactive ? edit_line() : read_line();
    input->bytes = (uint8_t *)line;
    input->size = line ? strlen(line) : 0;
    input->numbers[0] = console.is_interactive;
    return line != NULL;
}

static void close_console(User *self) {
    (void)self;
    if (console.history_path) write_history(console.history_path);
    free(console.history_path);
    string_list_free(&console.completions);
}

static void on_interrupt(int number) {
    (void)number;
    console.is_interrupted = true;
}

User *console_open(void) {
    console.user = (User){tell, listen_for_line, wants_attention, close_console};
    console.is_interactive = isatty(STDIN_FILENO);
    if (!console.is_interactive) return &console.user;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
    rl_readline_name = "tenure";
    rl_basic_word_break_characters = WORD_BREAKS;
    rl_completion_entry_function = next_completion;
    rl_completion_append_character = '\0';
    using_history();
    stifle_history(HISTORY_LINES);
    const char *home = getenv("HOME");
    console.history_path = home ? text_format("%s/.tenure_debug_history", home) : NULL;
    if (home) read_history(console.history_path);
    return &console.user;
}
