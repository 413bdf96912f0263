// Code positions and contexts, each with an id. A site's row is written only once some other row refers to it.
#pragma once

#include "recorder/recorder.h"
#include "schemas/words.h"
#include "vm/model/frame.h"
#include "vm/model/vm.h"

// The site for what happens outside any Java frame.
enum { VM_SITE = 1 };

// What is done at a position: a class id above an AllocationKind, which is ALLOCATION_NONE for locking an object of
// that class. 0 stands for the position alone.
typedef uint32_t Action;
static inline Action action_of(uint32_t class_id, AllocationKind kind) { return class_id << 3 | kind; }
static inline uint32_t action_class(Action action) { return action >> 3; }
static inline AllocationKind action_kind(Action action) { return (AllocationKind)(action & 7); }

typedef struct {
    uint32_t site, program_site, thread, class_id, phase;
} ContextKey;

typedef struct {
    const Method *method; // NULL for VM_SITE, and once its class is unloaded
    uint64_t *eliminated; // or NULL
    uint32_t position;    // the site of the position alone, which may be this one
    uint32_t next;        // of the sites in the same class
    uint32_t variant;     // of a position: the allocation site there that was used last
    uint32_t context;     // that was used last
    Action action;
    uint16_t bci;
    uint8_t verdict; // an EscapeState, of a position
    bool is_program, is_loading, is_written, has_changed;
} Site;

typedef struct {
    uint64_t method; // as by method_id, or 0
    uint32_t bci;
    Action action;
} SiteKey;

typedef struct {
    Site *all;             // growable array, by id
    ContextKey *contexts;  // likewise
    uint32_t *class_sites; // growable array, by class id: the first of its sites
    struct {
        SiteKey key;
        uint32_t value;
    } * site_ids; // three hash maps
    struct {
        ContextKey key;
        uint32_t value;
    } * context_ids;
    struct {
        uint64_t key;
        uint32_t value;
    } * method_ids;
} Sites;

void sites_create(Tracker *tracker);
void sites_free(Sites *sites);

// A frame is visible unless it is an entry frame, or runs a native or hidden method.
static inline bool frame_is_visible(const Frame *frame) { return frame->code && frame->code->is_visible; }

uint32_t site_at(Tracker *tracker, const Method *method, uint16_t bci);
// The allocation site at a position.
uint32_t site_with_action(Tracker *tracker, uint32_t position, Action action);
// Makes sure that the site has its row.
void site_write(Tracker *tracker, uint32_t id);
// Writes all that needs the class, which is about to be unloaded.
void sites_forget_class(Tracker *tracker, const Class *cls);
// Writes what was learnt about sites after their rows were written.
void sites_finish(Tracker *tracker);

uint32_t context_of(Tracker *tracker, ContextKey key);
