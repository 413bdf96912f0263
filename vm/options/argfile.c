#include "vm/options/argfile.h"

#include "support/containers.h"

#define WHITE_SPACE " \t\r\n\f"

static bool is_quote(char c) { return c == '"' || c == '\''; }
static bool is_line_end(char c) { return c == '\n' || c == '\r'; }
static bool ends_word(char c) { return c == '\0' || strchr(WHITE_SPACE, c); }

static char unescape(char c) {
    switch (c) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'f': return '\f';
    default: return c;
    }
}

// Each reader starts at `in`, writes at `*out`, and returns where it stopped.
static const char *read_quoted(const char *in, char **out) {
    char quote = *in++;
    while (*in && *in != quote && !is_line_end(*in)) {
        if (*in != '\\') {
            *(*out)++ = *in++;
        } else if (is_line_end(*++in)) {
            in += strspn(in, WHITE_SPACE);
        } else if (*in) {
            *(*out)++ = unescape(*in++);
        }
    }
    return *in == quote ? in + 1 : in;
}

static const char *read_word(const char *in, char **out) {
    while (!ends_word(*in) && *in != '#') {
        if (is_quote(*in))
            in = read_quoted(in, out);
        else
            *(*out)++ = *in++;
    }
    return in;
}

void argfile_split(const char *text, StringList *arguments) {
    char *word = memory_alloc(strlen(text) + 1);
    while (*(text += strspn(text, WHITE_SPACE))) {
        char *end = word;
        text = read_word(text, &end);
        *end = '\0';
        if (*text == '#')
            text += strcspn(text, "\r\n"); // as in the launcher, a comment swallows a word that touches it
        else
            string_list_add(arguments, word);
    }
    free(word);
}

static const char *read_flag(const char *in, char **out) {
    for (char quote = '\0'; quote ? *in && !is_line_end(*in) : !ends_word(*in); in++) {
        if (quote ? *in == quote : is_quote(*in))
            quote = quote ? '\0' : *in;
        else
            *(*out)++ = *in;
    }
    return in;
}

void flags_file_split(const char *text, StringList *arguments) {
    char *word = memory_alloc(strlen(text) + 1);
    while (*(text += strspn(text, WHITE_SPACE))) {
        if (*text == '#') {
            text += strcspn(text, "\r\n");
            continue;
        }
        char *end = word;
        text = read_flag(text, &end);
        string_list_take(arguments, text_format("-XX:%.*s", (int)(end - word), word));
    }
    free(word);
}

// Returns NULL at a quote that is never closed.
static const char *read_variable_word(const char *in, char **out) {
    while (!ends_word(*in)) {
        if (is_quote(*in)) {
            const char *close = strchr(in + 1, *in);
            if (!close) return NULL;
            *out = mempcpy(*out, in + 1, (size_t)(close - in - 1));
            in = close + 1;
        } else {
            *(*out)++ = *in++;
        }
    }
    return in;
}

bool variable_split(const char *text, StringList *arguments, Error *err) {
    char *word = memory_alloc(strlen(text) + 1);
    while (text && *(text += strspn(text, WHITE_SPACE))) {
        char *end = word;
        text = read_variable_word(text, &end);
        *end = '\0';
        string_list_add(arguments, word);
    }
    free(word);
    return text || error_set(err, "a quote is never closed");
}
