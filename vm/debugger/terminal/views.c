// The commands that look at the present moment.
#include "support/fatal.h"
#include "support/printable.h"
#include "vm/debugger/engine/broker_link.h"
#include "vm/debugger/engine/variables.h"
#include "vm/debugger/terminal/expression.h"
#include "vm/debugger/terminal/state.h"
#include "vm/debugger/terminal/values.h"
#include "vm/model/thread_name.h"
#include "vm/options/options.h"
#include "vm/options/values.h"
#include "vm/threads/thread_dump.h"

#include <inttypes.h>

enum { LISTED_LINES = 10, MOST_FRAMES = 1024, MOST_THREADS = 1000 };

static StackWalk skip_hidden(StackWalk walk) {
    while (walk.method && walk.method->is_hidden) stack_walk_next(&walk);
    return walk;
}

static StackWalk next_frame(StackWalk walk) {
    stack_walk_next(&walk);
    return skip_hidden(walk);
}

StackWalk frame_at(const Thread *t, int32_t index) {
    StackWalk walk = skip_hidden(stack_walk(t));
    for (; walk.method && index > 0; index--) walk = next_frame(walk);
    return walk;
}

int32_t frame_of_program(const Thread *t) {
    int32_t index = 0;
    for (StackWalk walk = frame_at(t, 0); walk.method; walk = next_frame(walk), index++)
        if (method_is_programs(walk.method)) return index;
    return 0;
}

// ---- Sources

static void announce(const Terminal *term, char *root) {
    link_send(term->d, message_of_text(MESSAGE_SOURCES, root));
    free(root);
}

// Maven keeps a jar's sources beside it, and a module's beside its `target`.
static void announce_path(const Terminal *term, const char *path) {
    StringList entries = path ? string_list_split(path, ':') : NULL;
    for (ptrdiff_t i = 0; i < arrlen(entries); i++) {
        const char *entry = entries[i], *target = strstr(entry, "target/");
        const int length = (int)strlen(entry) - (int)strlen(".jar");
        if (text_ends_with(entry, ".jar")) announce(term, text_format("%.*s-sources.jar", length, entry));
        announce(term, text_copy(entry));
        if (target)
            announce(term, text_format("%.*ssrc/%s/java", (int)(target - entry), entry,
                                       strstr(target, "test-classes") ? "test" : "main"));
    }
    string_list_free(&entries);
}

void sources_announce(const Terminal *term) {
    static const char *const usual[] = {".", "src", "src/main/java", "src/test/java"};
    const Options *options = term->d->vm->options;
    for (size_t i = 0; i < COUNT_OF(usual); i++) announce(term, text_copy(usual[i]));
    announce_path(term, options_property(options, "java.class.path"));
    announce_path(term, options_property(options, "jdk.module.path"));
    announce(term, text_format("%s/lib/src.zip", term->d->setup->jdk_home));
}

static void list_source(const Terminal *term, StackWalk walk, int32_t first, int32_t last) {
    const Class *cls = walk.method->owner;
    const Symbol *module = class_module(term->d->vm, cls)->name, *package = cls->package->name;
    OWNED_TEXT name = text_format("%s/%s%s%s", module ? module->text : "", package->text, package->length ? "/" : "",
                                  method_file(walk.method)->source_file->text);
    Message list = message_of_text(MESSAGE_LIST, name);
    list.numbers[0] = (uint64_t)first;
    list.numbers[1] = (uint64_t)last;
    list.numbers[2] = (uint64_t)method_line(walk.method, walk.bci);
    link_send(term->d, list);
}

static bool has_source(StackWalk walk) {
    return walk.method && method_file(walk.method)->source_file && method_line(walk.method, walk.bci) >= 0;
}

bool command_list(Terminal *term, const char *argument, Error *err) {
    const StackWalk walk = frame_at(term->thread, term->frame);
    if (!has_source(walk)) return error_set(err, "no line of source is selected");
    uint64_t middle = (uint64_t)method_line(walk.method, walk.bci);
    if (*argument && (!value_parse_count(argument, &middle) || middle > UINT16_MAX))
        return error_set(err, "give a line's number");
    const int32_t around = middle > LISTED_LINES / 2 ? (int32_t)middle - LISTED_LINES / 2 : 1;
    const int32_t first = term->listed_line && !*argument ? term->listed_line + 1 : around;
    term->listed_line = first + LISTED_LINES - 1;
    list_source(term, walk, first, term->listed_line);
    return true;
}

// ---- Frames

static void show_frame(const Terminal *term, const char *mark, int32_t index, StackWalk walk) {
    OWNED_TEXT place = thread_dump_place(walk.method, walk.bci);
    terminal_say(term, "%s#%" PRId32 " %s\n", mark, index, place);
}

void frame_select(Terminal *term, int32_t index) {
    const StackWalk walk = frame_at(term->thread, index);
    term->frame = index;
    term->listed_line = 0;
    if (!walk.method) return;
    show_frame(term, "", index, walk);
    if (has_source(walk))
        list_source(term, walk, method_line(walk.method, walk.bci), method_line(walk.method, walk.bci));
}

static bool select_existing(Terminal *term, int64_t index, Error *err) {
    if (index < 0 || index > INT32_MAX || !frame_at(term->thread, (int32_t)index).method)
        return error_set(err, "the thread has no such frame");
    frame_select(term, (int32_t)index);
    return true;
}

bool command_frame(Terminal *term, const char *argument, Error *err) {
    uint64_t index = (uint64_t)term->frame;
    if (*argument && !value_parse_count(argument, &index))
        return error_set(err, "give a frame's number, as in `where`");
    return select_existing(term, (int64_t)index, err);
}

bool command_up(Terminal *term, const char *argument, Error *err) {
    return (void)argument, select_existing(term, term->frame + 1, err);
}

bool command_down(Terminal *term, const char *argument, Error *err) {
    return (void)argument, select_existing(term, term->frame - 1, err);
}

bool command_where(Terminal *term, const char *argument, Error *err) {
    (void)argument, (void)err;
    HeldMonitor *held = thread_held_monitors(term->thread);
    int32_t index = 0;
    ptrdiff_t next_held = 0;
    for (StackWalk walk = frame_at(term->thread, 0); walk.method; walk = next_frame(walk), index++) {
        if (index >= MOST_FRAMES) continue;
        show_frame(term, index == term->frame ? "=> " : "   ", index, walk);
        for (; walk.scope == 0 && next_held < arrlen(held) && held[next_held].frame >= walk.frame; next_held++) {
            OWNED_TEXT object = thread_dump_object(term->d->vm, held[next_held].object);
            terminal_say(term, "      holds %s\n", object);
        }
    }
    if (index == 0) terminal_say(term, "The thread has no frames.\n");
    if (index > MOST_FRAMES) terminal_say(term, "   ... %" PRId32 " more frames\n", index - MOST_FRAMES);
    arrfree(held);
    return true;
}

// ---- Threads

static void show_thread(const Terminal *term, const Thread *t) {
    const StackWalk walk = frame_at(t, frame_of_program(t));
    OWNED_TEXT summary = thread_dump_summary(t);
    OWNED_TEXT place = walk.method ? thread_dump_place(walk.method, walk.bci) : text_copy("");
    terminal_say(term, "%s%3" PRIu32 " %s%s%s\n", t == term->thread ? "=>" : "  ", t->id, summary,
                 walk.method ? ", at " : "", place);
}

bool command_threads(Terminal *term, const char *argument, Error *err) {
    (void)argument, (void)err;
    const Vm *vm = term->d->vm;
    size_t shown = 0;
    for (size_t id = 1; id < arrlenu(vm->threads_by_id); id++) {
        const Thread *t = vm->threads_by_id[id];
        if (!t || (shown >= MOST_THREADS && t != term->thread)) continue;
        show_thread(term, t);
        shown++;
    }
    if (shown < thread_count(vm)) terminal_say(term, "  ... %zu more threads\n", thread_count(vm) - shown);
    return true;
}

static Thread *thread_named(const Vm *vm, const char *wanted) {
    for (size_t id = 1; id < arrlenu(vm->threads_by_id); id++) {
        if (!vm->threads_by_id[id]) continue;
        OWNED_TEXT name = thread_name(vm->threads_by_id[id]);
        OWNED_TEXT quoted = text_format("\"%s\"", name);
        if (strcmp(name, wanted) == 0 || strcmp(quoted, wanted) == 0) return vm->threads_by_id[id];
    }
    return NULL;
}

bool command_thread(Terminal *term, const char *argument, Error *err) {
    const Vm *vm = term->d->vm;
    uint64_t id = term->thread->id;
    Thread *t = !*argument || value_parse_count(argument, &id) ? thread_by_id(vm, id) : thread_named(vm, argument);
    if (!t) return error_set(err, "there is no thread %s now; `threads` lists them", argument);
    term->thread = t;
    show_thread(term, t);
    frame_select(term, *argument ? frame_of_program(t) : term->frame);
    return true;
}

// ---- Values

bool command_locals(Terminal *term, const char *argument, Error *err) {
    (void)argument;
    const StackWalk walk = frame_at(term->thread, term->frame);
    if (!walk.method) return error_set(err, "the thread has no frames");
    Local *locals = locals_of(term->thread, walk);
    for (const Local *local = locals; local < arrend(locals); local++) {
        OWNED_TEXT name = text_printable(local->name);
        OWNED_TEXT value = local->is_readable ? value_shown(term->d->vm, local->type, local->value, SHOW_CONTENTS)
                                              : text_copy("(optimised away)");
        terminal_say(term, "%s = %s\n", name, value);
    }
    if (arrlen(locals) == 0) terminal_say(term, "No locals.\n");
    locals_free(locals);
    return true;
}

bool command_print(Terminal *term, const char *argument, Error *err) {
    Outcome outcome;
    if (!expression_evaluate(term->d, term->thread, frame_at(term->thread, term->frame), argument, WANT_TEXT, &outcome,
                             err))
        return false;
    terminal_say(term, "%s = %s\n", argument, outcome.text);
    free(outcome.text);
    return true;
}
