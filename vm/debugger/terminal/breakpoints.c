// Saying where to stop.
#include "support/fatal.h"
#include "vm/debugger/engine/variables.h"
#include "vm/debugger/terminal/expression.h"
#include "vm/debugger/terminal/state.h"
#include "vm/options/values.h"

#include <inttypes.h>

const char *request_noun(const Request *request) {
    return request->trigger == ON_WRITE ? "Watchpoint" : request->trigger == ON_THROW ? "Catchpoint" : "Breakpoint";
}

static const Filter *filter_of(const Request *request, FilterKind kind) {
    for (const Filter *filter = request->filters; filter < arrend(request->filters); filter++)
        if (filter->kind == kind) return filter;
    return NULL;
}

// As the user wrote it. The caller frees it.
static char *subject_of(const Request *request) {
    ASSERT(request->filters, "breakpoint %" PRId32 " has no subject", request->id);
    const Filter *first = &request->filters[0], *second = first + 1;
    if (first->kind == FILTER_FILE) return text_format("%s:%" PRIu64, first->text, second->id);
    return first->kind == FILTER_FIELD ? text_format("%s.%s", second->text, first->text) : text_copy(first->text);
}

static void show(const Terminal *term, const Request *request, const char *remark) {
    OWNED_TEXT subject = subject_of(request);
    const Filter *condition = filter_of(request, FILTER_CONDITION);
    terminal_say(term, "%s %" PRId32 ": %s%s%s%s\n", request_noun(request), request->id, subject,
                 condition ? " if " : "", condition ? condition->text : "", remark);
}

static bool method_has_stop(const Vm *vm, const Request *request, const Method *method) {
    if (!method->info->code || !request_admits(request, vm, method)) return false;
    LineStart *starts = method_info_lines(method_file(method), method->info);
    bool has_stop = request_concerns(request, method, 0);
    for (ptrdiff_t i = 0; !has_stop && i < arrlen(starts); i++)
        has_stop = request_concerns(request, method, starts[i].bci);
    arrfree(starts);
    return has_stop;
}

static bool class_has_subject(const Vm *vm, const Request *request, const Class *cls) {
    const Filter *first = &request->filters[0];
    if (request->trigger == ON_THROW) return class_name_fits(cls->name->text, first->text, strlen(first->text));
    if (request->trigger == ON_WRITE)
        return class_name_fits(cls->name->text, first[1].text, strlen(first[1].text)) &&
               field_named(vm, cls, first->text);
    for (uint32_t i = 0; i < cls->method_count; i++)
        if (method_has_stop(vm, request, &cls->methods[i])) return true;
    return false;
}

static bool is_in_loaded_class(const Vm *vm, const Request *request) {
    for (uint32_t id = 1; id < vm->class_count; id++)
        if (vm->classes[id] && class_has_subject(vm, request, vm->classes[id])) return true;
    return false;
}

typedef bool SubjectParser(Terminal *term, char *subject, Request *request, Error *err);

static bool add(Terminal *term, const char *argument, SubjectParser *parse, Error *err) {
    OWNED_TEXT subject = text_format(" %s", argument);
    char *condition = strstr(subject, " if ");
    if (condition) *condition = '\0';
    Request request = {0};
    char *word = subject + strspn(subject, " ");
    while (text_ends_with(word, " ")) word[strlen(word) - 1] = '\0';
    if (condition) condition += strlen(" if ");
    if (!parse(term, word, &request, err) || (condition && !expression_check(condition, err))) {
        request_free(&request);
        return false;
    }
    if (condition) request_filter(&request, FILTER_CONDITION, 0, condition);
    request.id = ++term->baggage.last_id;
    debugger_add_request(term->d, request);
    show(term, &request, is_in_loaded_class(term->d->vm, &request) ? "" : " (in no class that is loaded so far)");
    return true;
}

// A line's number alone is in the file of the selected frame.
static bool parse_location(Terminal *term, char *subject, Request *request, Error *err) {
    char *colon = strrchr(subject, ':');
    const char *dot = strrchr(subject, '.');
    const Method *method = frame_at(term->thread, term->frame).method;
    const Symbol *own_file = method ? method_file(method)->source_file : NULL;
    uint64_t line;
    if (value_parse_count(colon ? colon + 1 : subject, &line) && line <= UINT16_MAX && (colon || own_file)) {
        if (colon) *colon = '\0';
        OWNED_TEXT file = !colon ? text_copy(own_file->text) : text_format("%s%s", subject, dot ? "" : ".java");
        request->trigger = ON_LOCATION;
        request_filter(request, FILTER_FILE, 0, file);
        request_filter(request, FILTER_LINE, line, NULL);
        return true;
    }
    if (colon || !dot || dot == subject || !dot[1] || strpbrk(subject, " ("))
        return error_set(err, "give File.java:LINE or Class.method");
    request->trigger = ON_ENTRY;
    request_filter(request, FILTER_METHOD_NAME, 0, subject);
    return true;
}

static bool parse_field(Terminal *term, char *subject, Request *request, Error *err) {
    (void)term;
    char *dot = strrchr(subject, '.');
    if (!dot || dot == subject || !dot[1] || strpbrk(subject, " ([")) return error_set(err, "give Class.field");
    *dot = '\0';
    request->trigger = ON_WRITE;
    request_filter(request, FILTER_FIELD, 0, dot + 1);
    request_filter(request, FILTER_FIELD_CLASS, 0, subject);
    return true;
}

static bool parse_exception(Terminal *term, char *subject, Request *request, Error *err) {
    (void)term;
    if (strchr(subject, ' ')) return error_set(err, "give one class of exceptions");
    request->trigger = ON_THROW;
    request_filter(request, FILTER_EXCEPTION_NAME, 0, *subject ? subject : "java.lang.Throwable");
    return true;
}

bool command_break(Terminal *term, const char *argument, Error *err) {
    return add(term, argument, parse_location, err);
}
bool command_watch(Terminal *term, const char *argument, Error *err) { return add(term, argument, parse_field, err); }
bool command_catch(Terminal *term, const char *argument, Error *err) {
    return add(term, argument, parse_exception, err);
}

static bool delete_one(Debugger *d, const char *word, Error *err) {
    uint64_t id = 0;
    for (ptrdiff_t i = 0; value_parse_count(word, &id) && i < arrlen(d->requests); i++) {
        if ((uint64_t)d->requests[i].id != id) continue;
        debugger_remove_request(d, i);
        return true;
    }
    return error_set(err, "there is no breakpoint %s", word);
}

bool command_delete(Terminal *term, const char *argument, Error *err) {
    Debugger *d = term->d;
    while (!*argument && arrlen(d->requests) > 0) debugger_remove_request(d, 0);
    StringList words = string_list_split(argument, ' ');
    bool ok = true;
    for (ptrdiff_t i = 0; ok && i < arrlen(words); i++) ok = !*words[i] || delete_one(d, words[i], err);
    string_list_free(&words);
    return ok;
}

bool command_breakpoints(Terminal *term, const char *argument, Error *err) {
    (void)argument, (void)err;
    if (arrlen(term->d->requests) == 0) terminal_say(term, "No breakpoints.\n");
    for (ptrdiff_t i = 0; i < arrlen(term->d->requests); i++) show(term, &term->d->requests[i], "");
    return true;
}
