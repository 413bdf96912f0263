#include "support/string_list.h"

#include "support/containers.h"

void string_list_add(StringList *list, const char *text) { string_list_take(list, text_copy(text)); }

void string_list_add_all(StringList *list, char *const *texts, ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++) string_list_add(list, texts[i]);
}

void string_list_take(StringList *list, char *text) { arrput(*list, text); }

void string_list_free(StringList *list) {
    for (ptrdiff_t i = 0; i < arrlen(*list); i++) free((*list)[i]);
    arrfree(*list);
}

static StringList split_at(const char *text, const char *separator) {
    StringList parts = NULL;
    for (const char *end; (end = strstr(text, separator)); text = end + strlen(separator))
        string_list_take(&parts, text_format("%.*s", (int)(end - text), text));
    string_list_add(&parts, text);
    return parts;
}

StringList string_list_split(const char *text, char separator) { return split_at(text, (char[]){separator, '\0'}); }

char *string_list_join(StringList list, const char *separator) {
    size_t size = 1;
    for (ptrdiff_t i = 0; i < arrlen(list); i++) size += strlen(list[i]) + strlen(separator);
    char *joined = memory_zeroed(size, 1);
    char *end = joined;
    for (ptrdiff_t i = 0; i < arrlen(list); i++) end = stpcpy(stpcpy(end, i ? separator : ""), list[i]);
    return joined;
}

char *text_substitute(const char *text, const char *pattern, const char *replacement) {
    StringList parts = split_at(text, pattern);
    char *result = string_list_join(parts, replacement);
    string_list_free(&parts);
    return result;
}

char *shell_word(const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=%@:,./";
    if (text[0] && !text[strspn(text, plain)]) return text_copy(text);
    char *escaped = text_substitute(text, "'", "'\\''");
    char *word = text_format("'%s'", escaped);
    free(escaped);
    return word;
}
