#include "vm/races/race_list.h"

#include "support/containers.h"

#include <fnmatch.h>

static void access_free(RaceAccess *access) {
    free(access->thread);
    string_list_free(&access->stack);
    string_list_free(&access->locks);
}

static void position_free(const RacePosition *position) {
    free(position->place);
    free(position->program_place);
}

static void race_free(Race *race) {
    for (ptrdiff_t i = 0; i < arrlen(race->pairs); i++) {
        position_free(&race->pairs[i].first);
        position_free(&race->pairs[i].second);
    }
    arrfree(race->pairs);
    access_free(&race->first);
    access_free(&race->second);
    free(race->variable);
    free(race->object);
    free(race->allocated_at);
    free(race->fix);
}

static bool method_fits(const char *glob, const RacePosition *position) {
    const char *place = position->program_place;
    OWNED_TEXT method = place ? text_format("%.*s", (int)strcspn(place, "("), place) : NULL;
    return method && fnmatch(glob, method, 0) == 0;
}

static bool race_fits(const char *glob, const Race *race) {
    if (fnmatch(glob, race->variable, 0) == 0) return true;
    for (ptrdiff_t i = 0; i < arrlen(race->pairs); i++)
        if (!method_fits(glob, &race->pairs[i].first) && !method_fits(glob, &race->pairs[i].second)) return false;
    return true;
}

int32_t race_list_suppress(RaceList *list, const char *pattern) {
    OWNED_TEXT glob = text_substitute(pattern, "[", "\\[");
    int32_t removed = 0;
    for (ptrdiff_t i = arrlen(list->races); i-- > 0;) {
        if (!race_fits(glob, &list->races[i])) continue;
        race_free(&list->races[i]);
        arrdel(list->races, i);
        removed++;
    }
    return removed;
}

void race_list_free(RaceList *list) {
    for (ptrdiff_t i = 0; i < arrlen(list->races); i++) race_free(&list->races[i]);
    arrfree(list->races);
}
