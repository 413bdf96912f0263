#include "analyzer/output/terminal.h"

#include "support/quote.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MIN_WIDTH = 40, DEFAULT_WIDTH = 80, MAX_WIDTH = 1000, MAX_PARAGRAPH_WIDTH = 120 };

static int width_of(FILE *out, bool interactive) {
    const char *columns = getenv("COLUMNS");
    long width = columns ? strtol(columns, NULL, 10) : 0;
    if (width <= 0 && !interactive) return 0;
    struct winsize size;
    if (width <= 0) width = ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : DEFAULT_WIDTH;
    if (width > MAX_WIDTH) return MAX_WIDTH;
    return width < MIN_WIDTH ? MIN_WIDTH : (int)width;
}

Terminal terminal_of(FILE *out) {
    bool interactive = isatty(fileno(out));
    const char *no_colour = getenv("NO_COLOR");
    const char *kind = getenv("TERM");
    bool colour = interactive && !(no_colour && *no_colour) && !(kind && strcmp(kind, "dumb") == 0);
    return (Terminal){out, interactive, colour, width_of(out, interactive)};
}

void terminal_style(const Terminal *terminal, Style style) {
    if (terminal->colour) fprintf(terminal->out, "\033[%dm", style);
}

// The bytes of the next line: the words that fit, or one word that does not.
static size_t line_size(const char *text, int width) {
    size_t fit = text_fit(text, width);
    if (!text[fit]) return fit;
    const char *space = memrchr(text, ' ', fit + 1);
    return space ? (size_t)(space - text) : strcspn(text, " ");
}

void terminal_paragraph(const Terminal *terminal, const char *lead, const char *text) {
    int width = terminal->width && terminal->width < MAX_PARAGRAPH_WIDTH ? terminal->width : MAX_PARAGRAPH_WIDTH;
    int indent = text_width(lead);
    char *printable = quote_printable(text);
    const char *rest = printable;
    do {
        size_t size = line_size(rest, width - indent);
        fprintf(terminal->out, "%-*s%.*s\n", indent, rest == printable ? lead : "", (int)size, rest);
        rest += size + strspn(rest + size, " ");
    } while (*rest);
    free(printable);
}
