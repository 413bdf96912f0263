// Which classes are the user's own: those from folders, and those in both the main class's jar and its package tree.
// A compiled class that a loader defines without saying where from needs only to be in that tree.
#include "vm/tracking/state.h"

#include <string.h>
#include <xxhash.h>

static bool is_folder(const char *source) {
    return strncmp(source, "file:", strlen("file:")) == 0 && source[strlen(source) - 1] == '/';
}

// The unnamed package has none below it.
static bool is_in_tree(const Class *cls, const Symbol *root) {
    const char *name = cls->package->name->text;
    size_t length = strlen(root->text);
    return strncmp(name, root->text, length) == 0 && (name[length] == '\0' || name[length] == '/');
}

static bool belongs_with_main(const Class *cls, const Class *main_class) {
    if (!main_class || !is_in_tree(cls, main_class->package->name)) return false;
    uint64_t source = cls->tracking->source;
    return source ? source == main_class->tracking->source : cls->file->source_file != NULL;
}

static void make_own(Tracker *tracker, const Class *cls) {
    cls->tracking->is_own = true;
    RECORDER_PUT(tracker->recorder, TABLE_OWN_CLASSES, datum_int(cls->id));
}

static bool may_be_own(const Tracker *tracker, const Class *cls) {
    return !tracker->events_only && cls->file && !cls->loader->is_privileged && !cls->tracking->is_own;
}

void track_class_source(Vm *vm, const Class *cls, const char *source) {
    Tracker *tracker = vm->tracker;
    if (!may_be_own(tracker, cls)) return;
    if (source) cls->tracking->source = XXH3_64bits(source, strlen(source));
    const Class *main_class = tracker->main_class_id ? vm->classes[tracker->main_class_id] : NULL;
    if ((source && is_folder(source)) || belongs_with_main(cls, main_class)) make_own(tracker, cls);
}

void track_main_class(Vm *vm, const Class *main_class) {
    Tracker *tracker = vm->tracker;
    tracker->main_class_id = main_class->id;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (cls && cls->tracking && may_be_own(tracker, cls) && belongs_with_main(cls, main_class))
            make_own(tracker, cls);
    }
}
