#include "vm/debugger/broker/sources.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "support/printable.h"

#include <fcntl.h>
#include <inttypes.h>
#include <minizip/unzip.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SOURCE_LIMIT = 16 << 20, MOST_ROOTS = 4096, MATCH_CASE = 1 };

void sources_add_root(Sources *sources, const char *root) {
    if (arrlen(sources->roots) < MOST_ROOTS) string_list_add(&sources->roots, root);
}

// The name comes from the trace.
static bool is_source_name(const char *name) {
    static const char *const endings[] = {".java", ".kt", ".scala", ".groovy", ".clj"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with(name, endings[i])) return strchr(name, '/') && !strstr(name, "..");
    return false;
}

static char *read_in_folder(const char *folder, const char *name) {
    OWNED_TEXT path = text_format("%s/%s", folder, name);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > SOURCE_LIMIT) return NULL;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return NULL;
    char *text = memory_zeroed((size_t)status.st_size + 1, 1);
    if (!bytes_read(file, text, (size_t)status.st_size)) text_replace(&text, NULL);
    close(file);
    return text;
}

static char *read_in_archive(unzFile archive, const char *name) {
    unz_file_info64 entry;
    if (unzLocateFile(archive, name, MATCH_CASE) != UNZ_OK ||
        unzGetCurrentFileInfo64(archive, &entry, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        entry.uncompressed_size > SOURCE_LIMIT || unzOpenCurrentFile(archive) != UNZ_OK)
        return NULL;
    char *text = memory_zeroed(entry.uncompressed_size + 1, 1);
    if (unzReadCurrentFile(archive, text, (unsigned)entry.uncompressed_size) < 0) text_replace(&text, NULL);
    unzCloseCurrentFile(archive);
    return text;
}

// A file may lie under its module's name, under its package's, or in a folder by itself.
static char *read_in_root(const char *root, const char *name) {
    const char *in_package = strchr(name, '/') + 1, *in_module = name[0] == '/' ? in_package : name;
    struct stat status;
    if (stat(root, &status) != 0) return NULL;
    if (S_ISDIR(status.st_mode)) {
        char *text = read_in_folder(root, in_module);
        if (!text) text = read_in_folder(root, in_package);
        return text || in_module == name ? text : read_in_folder(root, strrchr(name, '/') + 1);
    }
    unzFile archive = S_ISREG(status.st_mode) ? unzOpen64(root) : NULL;
    if (!archive) return NULL;
    char *text = read_in_archive(archive, in_module);
    if (!text && in_module != in_package) text = read_in_archive(archive, in_package);
    unzClose(archive);
    return text;
}

static void load(Sources *sources, const char *name) {
    if (sources->name && strcmp(sources->name, name) == 0) return;
    text_replace(&sources->name, text_copy(name));
    text_replace(&sources->text, NULL);
    for (ptrdiff_t i = 0; is_source_name(name) && !sources->text && i < arrlen(sources->roots); i++)
        sources->text = read_in_root(sources->roots[i], name);
}

static void print_line(uint64_t number, bool is_marked, const char *start, size_t length) {
    OWNED_TEXT line = text_format("%.*s", (int)length, start);
    OWNED_TEXT spaced = text_substitute(line, "\t", "    ");
    OWNED_TEXT shown = text_printable(spaced);
    printf("%s%5" PRIu64 "  %s\n", is_marked ? "=>" : "  ", number, shown);
}

void sources_list(Sources *sources, const Message *list) {
    const char *name = (const char *)list->bytes;
    const uint64_t first = list->numbers[0], last = list->numbers[1], marked = list->numbers[2];
    load(sources, name);
    if (!sources->text && first != last) {
        OWNED_TEXT shown = text_printable(name + (name[0] == '/'));
        printf("No source for %s; name its folder or jar with --source-path.\n", shown);
    }
    const char *line = sources->text;
    for (uint64_t number = 1; line && *line && number <= last; number++) {
        const size_t length = strcspn(line, "\r\n");
        if (number >= first) print_line(number, number == marked, line, length);
        line += length;
        line += *line == '\r';
        line += *line == '\n';
    }
    fflush(stdout);
}

void sources_free(Sources *sources) {
    string_list_free(&sources->roots);
    free(sources->name);
    free(sources->text);
}
