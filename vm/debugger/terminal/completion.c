// What Tab offers: commands, places, variables, the program's classes and files, and members.
#include "support/fatal.h"
#include "vm/debugger/terminal/expression.h"
#include "vm/debugger/terminal/state.h"
#include "vm/tracking/tracking.h"

enum { MOST_WORDS = 500 };

typedef struct {
    const char *word; // as far as it is typed
    int stem;         // how much of that goes before each candidate
    StringList found;
} Completion;

static void offer(Completion *c, const char *candidate, const char *ending) {
    OWNED_TEXT word = text_format("%.*s%s%s", c->stem, c->word, candidate, ending);
    if (!text_after(word, c->word) || arrlen(c->found) == MOST_WORDS || strchr(word, '\n')) return;
    for (ptrdiff_t i = 0; i < arrlen(c->found); i++)
        if (strcmp(c->found[i], word) == 0) return;
    string_list_add(&c->found, word);
}

static void offer_members(Completion *c, const Class *cls, bool fields, const char *after_method) {
    for (; cls && cls->super; cls = cls->super) {
        for (uint32_t i = 0; fields && i < cls->field_count; i++)
            if (cls->fields[i].info) offer(c, cls->fields[i].name->text, "");
        for (uint32_t i = 0; after_method && i < cls->method_count; i++)
            if (cls->methods[i].name->text[0] != '<') offer(c, cls->methods[i].name->text, after_method);
    }
}

static void offer_classes(Completion *c, const Vm *vm, bool with_files, bool exceptions) {
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (!cls || !cls->file || cls->is_hidden) continue;
        if (exceptions ? !class_is_subtype(cls, vm->jdk.classes[CLASS_Throwable]) : cls->loader->is_privileged)
            continue;
        const char *name = cls->name->text + cls->name->length;
        while (name > cls->name->text && name[-1] != '/' && name[-1] != '$') name--;
        offer(c, name, "");
        if (with_files && cls->file->source_file) offer(c, cls->file->source_file->text, ":");
    }
}

// It evaluates no call, since a word holds no parenthesis.
static const Class *class_before_dot(Terminal *term, StackWalk walk, const Completion *c) {
    const Vm *vm = term->d->vm;
    OWNED_TEXT holder = text_format("%.*s", c->stem - 1, c->word);
    Outcome outcome;
    Error err;
    if (expression_evaluate(term->d, term->thread, walk, holder, WANT_OBJECT, &outcome, &err))
        return object_class(vm, tracker_find_object(vm, outcome.object_id));
    return class_named(vm, walk.method ? walk.method->owner : NULL, holder);
}

static void offer_argument(Terminal *term, const char *line, Completion *c) {
    static const char *const places[] = {"start", "end", "uncaught", "tick:", "gc:", "object:", "method:", "output:"};
    const StackWalk walk = frame_at(term->thread, term->frame);
    const bool is_subject = !strstr(line, " if "), is_catch = is_subject && text_after(line, "catch ");
    const bool is_break = is_subject && (text_after(line, "break ") || text_after(line, "b "));
    const bool is_watch = is_subject && text_after(line, "watch ");
    if (text_after(line, "goto ")) {
        for (size_t i = 0; i < COUNT_OF(places); i++) offer(c, places[i], "");
        return;
    }
    offer_classes(c, term->d->vm, is_break, is_catch);
    const char *dot = strrchr(c->word, '.');
    if (dot) {
        c->stem = (int)(dot + 1 - c->word);
        offer_members(c, class_before_dot(term, walk, c), !is_break, is_watch ? NULL : is_break ? "" : "(");
    } else if (walk.method && !is_break && !is_watch && !is_catch) {
        Local *locals = locals_of(term->thread, walk);
        for (ptrdiff_t i = 0; i < arrlen(locals); i++) offer(c, locals[i].name, "");
        locals_free(locals);
        offer_members(c, walk.method->owner, true, "(");
    }
}

char *completions_of(Terminal *term, const char *line) {
    Completion c = {.word = line + strlen(line)};
    while (c.word > line && !strchr(WORD_BREAKS, c.word[-1])) c.word--;
    if (c.word > line) offer_argument(term, line, &c);
    for (const TerminalCommand *command = terminal_commands; c.word == line && command->name; command++)
        offer(&c, command->name, "");
    char *words = string_list_join(c.found, "\n");
    string_list_free(&c.found);
    return words;
}
