#include "vm/instrument/transform.h"

#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/loaders.h"
#include "vm/runtime/strings.h"

// What a transformer is told of a class.
typedef struct {
    Loader *loader;
    Module *module;     // NULL unless it is a named one
    const Symbol *name; // or NULL
    Argument redefined, domain;
    const uint8_t *bytes;
    size_t size;
} Subject;

ClassBytes class_bytes_of_array(const Vm *vm, const Object *array) {
    const size_t size = (size_t)array_length(vm, array);
    return (ClassBytes){memory_copy(ARRAY_ELEMENTS(const uint8_t, vm, array), size), size};
}

static ptrdiff_t find_busy(const Agent *agent, const Thread *t) {
    ptrdiff_t i = arrlen(agent->busy_threads) - 1;
    while (i >= 0 && agent->busy_threads[i] != t->id) i--;
    return i;
}

// With no data if the agent's transformers change nothing.
static ClassBytes ask_agent(Thread *t, Agent *agent, const Subject *subject, Round round) {
    HANDLE_SCOPE(t);
    arrput(agent->busy_threads, t->id);
    Handle bytes = handle_new(t, byte_array_new(t, subject->bytes, (int32_t)subject->size));
    Handle name = handle_new(t, handle_get(bytes) && subject->name ? string_new(t, subject->name->text) : NULL);
    const Object *answer = NULL;
    if (!thread_has_exception(t)) {
        answer = CALL_JDK(t, Instrumentation_transform, pass_ref(agent->instrumentation),
                          subject->module ? pass_ref((Handle){&subject->module->object}) : pass_null(),
                          pass_ref((Handle){&subject->loader->object}), pass_ref(name), subject->redefined,
                          subject->domain, pass_ref(bytes), pass_int(round == ROUND_REPEATED))
                     .ref;
    }
    exception_take(t);
    const ptrdiff_t place = find_busy(agent, t);
    arrdelswap(agent->busy_threads, place);
    return answer ? class_bytes_of_array(t->vm, answer) : (ClassBytes){0};
}

// An agent does not see the classes that its own transformers load.
static Transformed transform(Thread *t, Subject subject, Round first) {
    const Instrumentation *all = t->vm->instrumentation;
    Transformed transformed = {0};
    for (Round round = first; round < ROUND_COUNT; round++) {
        for (ptrdiff_t i = 0; i < arrlen(all->agents); i++) {
            Agent *agent = all->agents[i];
            if (!agent->has_transformers[round] || find_busy(agent, t) >= 0) continue;
            const ClassBytes answer = ask_agent(t, agent, &subject, round);
            if (!answer.data) continue;
            if (round == ROUND_REPEATED && !transformed.base.data)
                transformed.base = (ClassBytes){memory_copy(subject.bytes, subject.size), subject.size};
            free(transformed.result.data);
            transformed.result = answer;
            subject.bytes = answer.data;
            subject.size = answer.size;
        }
    }
    return transformed;
}

void transform_note_module(Thread *t, Module *module) {
    if (!module->name || module->is_transformed) return;
    module->is_transformed = true;
    CALL_JDK(t, Modules_transformedByAgent, pass_ref((Handle){&module->object}));
    exception_take(t);
}

static Module *named_module_for(Vm *vm, const ClassDefinition *definition) {
    if (definition->image_module || !definition->name) return definition->image_module;
    const Symbol *package_name = package_name_of(vm, definition->name);
    const Package *package = package_find(definition->loader, package_name);
    symbol_release(vm->symbols, package_name);
    return package && package->module->name ? package->module : NULL;
}

Transformed transform_on_loading(Thread *t, const ClassDefinition *definition) {
    const Subject subject = {
        .loader = definition->loader,
        .module = named_module_for(t->vm, definition),
        .name = definition->name,
        .redefined = pass_null(),
        .domain = definition->protection_domain.slot ? pass_ref(definition->protection_domain) : pass_null(),
        .bytes = definition->bytes,
        .size = definition->size,
    };
    const Transformed transformed = transform(t, subject, ROUND_ONCE);
    if (transformed.result.data && subject.module) transform_note_module(t, subject.module);
    return transformed;
}

Transformed transform_again(Thread *t, Class *cls, ClassBytes bytes, Round first) {
    HANDLE_SCOPE(t);
    Module *module = class_module(t->vm, cls);
    const Subject subject = {
        .loader = cls->loader,
        .module = module->name ? module : NULL,
        .name = cls->name,
        .redefined = pass_class(cls),
        .domain = pass_ref(handle_new(t, JDK_REF(t->vm, cls->mirror, Class_protection_domain))),
        .bytes = bytes.data,
        .size = bytes.size,
    };
    return transform(t, subject, first);
}
