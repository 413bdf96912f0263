#include "analyzer/output/output_file.h"

#include "schemas/trace_file.h"
#include "support/fatal.h"
#include "support/memory.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_database(const char *path) {
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic];
    FILE *in = fopen(path, "rbe");
    if (!in) return false;
    bool matches = fread(start, sizeof start, 1, in) == 1 && memcmp(start, magic, sizeof magic) == 0;
    fclose(in);
    return matches;
}

// The analyzer writes one file at a time.
static const char *volatile open_draft;

static void remove_draft(void) {
    if (open_draft) unlink(open_draft);
}

static void remove_draft_and_end(int signal_number) {
    remove_draft();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void guard_draft(const char *draft) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    open_draft = draft;
    fatal_set_cleanup(remove_draft);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], remove_draft_and_end) == SIG_IGN) signal(endings[i], SIG_IGN);
}

static void release(OutputFile *file) {
    open_draft = NULL;
    free(file->path);
    free(file->draft);
    *file = (OutputFile){0};
}

bool output_file_open(OutputFile *file, const char *path, bool force, Error *err) {
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        *file = (OutputFile){.out = stdout, .path = text_copy("the output")};
        return true;
    }
    struct stat status;
    bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    if (!special && !force && is_database(path))
        return error_set(err, "%s is a trace or a database: choose another name, or replace it with --force", path);
    char *link_target = special ? NULL : realpath(path, NULL);
    if (link_target && !trace_file_check_replaceable(link_target, err)) {
        free(link_target);
        return error_prefix(err, "%s", path);
    }
    *file = (OutputFile){.path = link_target ? link_target : text_copy(path)};
    if (!special) file->draft = text_format("%s.%d.part", file->path, (int)getpid());
    file->out = special ? fopen(path, "we") : fopen(file->draft, "wxe");
    if (file->out && file->draft) guard_draft(file->draft);
    if (file->out) return true;
    error_set(err, "cannot write %s: %s; choose another path with -o", path, strerror(errno));
    release(file);
    return false;
}

bool output_file_close(OutputFile *file, bool complete, Error *err) {
    bool written = fflush(file->out) == 0 && !ferror(file->out);
    if (file->out != stdout && fclose(file->out) != 0) written = false;
    if (complete && written && file->draft) written = rename(file->draft, file->path) == 0;
    if (complete && !written) error_set(err, "cannot write %s: %s", file->path, strerror(errno));
    if (file->draft && !(complete && written)) unlink(file->draft);
    release(file);
    return complete && written;
}
