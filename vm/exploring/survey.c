#include "vm/exploring/survey.h"

#include "vm/heap/statistics.h"
#include "vm/scheduler/control.h"

enum { LOCATION_COUNT = 1 << 14, HISTORY_LENGTH = 8 };

typedef struct {
    uint32_t thread, starter; // ids; `thread` is 0 in an unused entry
    uint32_t point, site;     // indexes in Survey.points and Survey.sites
    bool writes;
    uint64_t tick;
    const Object *lock; // the innermost monitor held, or NULL
} Visit;

// The latest visits to one field, element or monitor, one for each thread and point.
typedef struct {
    const Object *object;
    uint64_t offset;
    uint32_t epoch, oldest;
    Visit visits[HISTORY_LENGTH];
} Location;

typedef struct {
    uint32_t key;
    bool races;
    RacePoint point;
} PointEntry;

typedef struct {
    uint32_t key;
    bool races;
    uint16_t visits[COUNTED_THREADS]; // by thread id, which wraps around; saturating
} SiteEntry;

struct Survey {
    SiteEntry *sites;                   // hash map
    PointEntry *points;                 // hash map
    Location locations[LOCATION_COUNT]; // a cache: a collision forgets the older
};

Survey *survey_new(void) { return NEW(Survey); }

void survey_free(Survey *survey) {
    if (!survey) return;
    hmfree(survey->points);
    hmfree(survey->sites);
    free(survey);
}

static uint32_t count_visit(Survey *survey, const Thread *t, const SharedAccess *access) {
    ptrdiff_t index = hmgeti(survey->points, access->key);
    if (index < 0) {
        index = hmlen(survey->points);
        RacePoint point = {access->key, access->variable, access->caller, access->in_program, {0}};
        hmputs(survey->points, ((PointEntry){.key = access->key, .point = point}));
    }
    uint16_t *visits = survey->points[index].point.visits;
    if (t->id < COUNTED_THREADS && visits[t->id] < UINT16_MAX) visits[t->id]++;
    return (uint32_t)index;
}

static uint32_t count_site_visit(Survey *survey, const Thread *t) {
    const uint32_t key = access_site(t);
    ptrdiff_t index = hmgeti(survey->sites, key);
    if (index < 0) {
        index = hmlen(survey->sites);
        hmputs(survey->sites, ((SiteEntry){.key = key}));
    }
    uint16_t *visits = &survey->sites[index].visits[t->id % COUNTED_THREADS];
    *visits += *visits < UINT16_MAX;
    return (uint32_t)index;
}

static Location *location_of(Survey *survey, const Vm *vm, const SharedAccess *access) {
    uint64_t address = heap_offset(&vm->layout, access->object) + access->offset;
    // Objects are known by address, so a collection ends what is known of them.
    uint32_t epoch = (uint32_t)(heap_collector_statistics(vm, COLLECTOR_YOUNG)->count +
                                heap_collector_statistics(vm, COLLECTOR_FULL)->count);
    Location *location = &survey->locations[random_mix(address) % LOCATION_COUNT];
    if (location->object != access->object || location->offset != access->offset || location->epoch != epoch) {
        *location = (Location){.object = access->object, .offset = access->offset, .epoch = epoch};
    }
    return location;
}

// A thread that has ended is taken to have been joined by its starter.
static bool is_ordered_before(const Visit *earlier, const Thread *t) {
    const ThreadStanding *standing = &t->scheduling->standing;
    if (earlier->thread == t->id) return true;
    if (earlier->thread == standing->starter && earlier->tick < standing->start_tick) return true;
    if (earlier->starter == t->id && !thread_by_id(t->vm, earlier->thread)) return true;
    return earlier->lock && lock_record_find(&t->stack, earlier->lock);
}

void survey_note(Survey *survey, const Thread *t, const SharedAccess *access) {
    const ThreadScheduling *c = t->scheduling;
    uint32_t point = count_visit(survey, t, access), site = count_site_visit(survey, t);
    if (!access->object) return;
    Location *location = location_of(survey, t->vm, access);
    Visit *own = NULL;
    for (Visit *visit = location->visits; visit < location->visits + HISTORY_LENGTH && visit->thread; visit++) {
        if (visit->thread == t->id && visit->point == point) own = visit;
        if ((visit->writes || access->writes) && !is_ordered_before(visit, t)) {
            survey->points[visit->point].races = true;
            survey->points[point].races = true;
            survey->sites[visit->site].races = true;
            survey->sites[site].races = true;
        }
    }
    if (!own) own = &location->visits[location->oldest++ % HISTORY_LENGTH];
    const Object *lock = t->stack.lock_count > 0 ? t->stack.locks[t->stack.lock_count - 1].object : NULL;
    *own = (Visit){t->id, c->standing.starter, point, site, access->writes, clock_ticks(t->vm), lock};
}

static void report_points(const Survey *survey, bool in_program, RunReport *report) {
    for (size_t i = 0; i < hmlenu(survey->points) && report->point_count < MAX_RACE_POINTS; i++) {
        const PointEntry *entry = &survey->points[i];
        if (entry->races && entry->point.in_program == in_program) report->points[report->point_count++] = entry->point;
    }
}

// Threads whose ids fall together count as one, so the least count that is not 0 is the safer guess for a crowd.
static RaceSite describe_site(const SiteEntry *entry) {
    uint32_t threads = 0, least = UINT16_MAX, most = 0;
    for (const uint16_t *visits = entry->visits; visits < entry->visits + COUNTED_THREADS; visits++) {
        threads += *visits > 0;
        if (*visits > 0 && *visits < least) least = *visits;
        if (*visits > most) most = *visits;
    }
    return (RaceSite){entry->key, threads, threads == COUNTED_THREADS ? least : most};
}

void survey_report(const Survey *survey, RunReport *report) {
    for (size_t i = 0; i < hmlenu(survey->sites) && report->site_count < MAX_RACE_POINTS; i++) {
        const SiteEntry *entry = &survey->sites[i];
        if (entry->races && entry->key) report->sites[report->site_count++] = describe_site(entry);
    }
    report_points(survey, true, report);
    report_points(survey, false, report);
}
