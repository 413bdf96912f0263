#include "vm/host/time_zone.h"

#include "support/memory.h"
#include "vm/host/door.h"

#include <fts.h>
#include <stdio.h>
#include <string.h>

enum { LARGEST_ZONE_FILE = 1 << 16 };

typedef struct {
    size_t size;
    uint8_t bytes[LARGEST_ZONE_FILE];
} ZoneFile;

static char *first_line(const char *path) {
    char line[256] = "";
    FILE *file = fopen(path, "re");
    if (!file) return NULL;
    bool has_line = fgets(line, sizeof line, file);
    fclose(file);
    line[strcspn(line, "\r\n")] = '\0';
    return has_line && *line ? text_copy(line) : NULL;
}

static char *name_in_link(const char *path) {
    OWNED_TEXT target = os_read_link(path);
    const char *folder = target ? strstr(target, "zoneinfo/") : NULL;
    if (!folder) return NULL;
    const char *name = folder + strlen("zoneinfo");
    return text_copy(name + strspn(name, "/"));
}

static bool read_zone(const char *path, ZoneFile *zone) {
    FILE *file = fopen(path, "re");
    if (!file) return false;
    zone->size = fread(zone->bytes, 1, sizeof zone->bytes, file);
    fclose(file);
    return zone->size > 0;
}

static bool holds_zone(const char *path, const ZoneFile *wanted) {
    ZoneFile *zone = NEW(ZoneFile);
    bool same =
        read_zone(path, zone) && zone->size == wanted->size && memcmp(zone->bytes, wanted->bytes, zone->size) == 0;
    free(zone);
    return same;
}

static bool is_unknown_to_java(const char *name) {
    return *name == '.' || strcmp(name, "ROC") == 0 || strcmp(name, "posixrules") == 0 ||
           strcmp(name, "localtime") == 0;
}

// Of a zone's several names, the first in the order of the directories counts, except for the two usual ones.
static char *name_of_copy(char *database, const ZoneFile *wanted) {
    static const char *const usual[] = {"UTC", "GMT"};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        OWNED_TEXT path = text_format("%s/%s", database, usual[i]);
        if (holds_zone(path, wanted)) return text_copy(usual[i]);
    }
    FTS *walk = fts_open((char *[]){database, NULL}, FTS_LOGICAL, NULL);
    if (!walk) return NULL;
    char *name = NULL;
    for (const FTSENT *entry; !name && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_F && (size_t)entry->fts_statp->st_size == wanted->size &&
            !is_unknown_to_java(entry->fts_name) && holds_zone(entry->fts_path, wanted))
            name = text_copy(entry->fts_path + strlen(database) + 1);
    }
    fts_close(walk);
    return name;
}

char *time_zone_of_system(const char *root) {
    OWNED_TEXT named = text_format("%s/etc/timezone", root);
    OWNED_TEXT local = text_format("%s/etc/localtime", root);
    OWNED_TEXT database = text_format("%s/usr/share/zoneinfo", root);
    char *name = first_line(named);
    if (!name) name = name_in_link(local);
    ZoneFile *zone = NEW(ZoneFile);
    if (!name && read_zone(local, zone)) name = name_of_copy(database, zone);
    free(zone);
    errno = ENOENT;
    return name;
}
