// Code positions, each with an id. A site's row is written only once some other row refers to it.
// When the class of its method, or the class that it allocates, is unloaded, a site is forgotten: it reads as zeros.
#pragma once

#include "schemas/words.h"
#include "vm/model/frame.h"
#include "vm/model/vm.h"
#include "vm/tracking/hooks.h"

// The site for what happens outside any Java frame.
enum { VM_SITE = 1 };

// What is allocated at a position: a class id above an AllocationKind. 0 stands for the position alone.
typedef uint32_t Action;
static inline Action action_of(uint32_t class_id, AllocationKind kind) { return class_id << 3 | kind; }
static inline uint32_t action_class(Action action) { return action >> 3; }
static inline AllocationKind action_kind(Action action) { return (AllocationKind)(action & 7); }

typedef struct {
    const Method *method; // NULL outside Java
    uint32_t position;    // the site of the position alone, which may be this one
    uint32_t variant;     // from a position, a list of the allocation sites there
    Action action;
    uint16_t bci;
    uint8_t verdict : 2; // an EscapeState, of a position
    bool is_program : 1, is_own : 1, is_loading : 1;
    bool needs_row;
} Site;

enum { SITES_PER_GROUP = 128 };

// Sites with consecutive ids. It is freed when all are forgotten.
typedef struct {
    Site sites[SITES_PER_GROUP];
    uint32_t forgotten;
} SiteGroup;

typedef struct {
    uint32_t row; // in the table `methods`, or 0; all editions use the first one's
    bool allocates;
    uint32_t *positions; // by bci, or NULL
} MethodSites;

typedef struct {
    MethodSites *methods; // growable array, by Method.index for one edition after another
} ClassSites;

typedef struct {
    SiteGroup **groups; // growable array
    SiteGroup no_group; // in the place of each that was freed
    uint32_t count;
    ClassSites *classes; // growable array, by class id
    uint32_t method_rows;
    struct {
        uint32_t key;
        uint64_t *value;
    } * eliminated; // hash map of the counters, by site
} Sites;

void sites_create(Sites *sites);
void sites_free(Sites *sites);

// It never moves.
static inline Site *site_by_id(const Sites *sites, uint32_t id) {
    return &sites->groups[id / SITES_PER_GROUP]->sites[id % SITES_PER_GROUP];
}

static inline bool site_is_forgotten(const Sites *sites, uint32_t id) { return site_by_id(sites, id)->position == 0; }

// A frame is visible unless it is an entry frame, or runs a native or hidden method.
static inline bool frame_is_visible(const Frame *frame) { return frame->code && frame->code->tracking->is_visible; }

uint32_t site_at(Tracker *tracker, const Method *method, uint16_t bci);
// The allocation site at a position.
uint32_t site_with_action(Tracker *tracker, uint32_t position, Action action);
// Makes sure that the site has its row.
void site_write(Tracker *tracker, uint32_t id);
// Writes all that needs the class, which is about to be unloaded.
void sites_forget_class(Tracker *tracker, const Class *cls);
// Writes the counts of what was optimised away.
void sites_finish(Tracker *tracker);
