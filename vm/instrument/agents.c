#include "vm/instrument/agents.h"

#include "vm/instrument/class_paths.h"
#include "vm/instrument/manifest.h"
#include "vm/interpreter/retranslation.h"
#include "vm/options/options.h"
#include "vm/runtime/binding.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/loaders.h"
#include "vm/runtime/strings.h"

// An agent that is about to start.
typedef struct {
    char *jar;
    const char *options; // or NULL
    AgentManifest manifest;
} Launch;

Instrumentation *instrumentation_of(Vm *vm) {
    if (!vm->instrumentation) vm->instrumentation = NEW(Instrumentation);
    return vm->instrumentation;
}

void agents_free(Vm *vm) {
    Instrumentation *all = vm->instrumentation;
    if (!all) return;
    for (ptrdiff_t i = 0; i < arrlen(all->agents); i++) {
        Agent *agent = all->agents[i];
        for (Round round = 0; round < ROUND_COUNT; round++) string_list_free(&agent->native_prefixes[round]);
        arrfree(agent->busy_threads);
        free(agent->jar);
        free(agent);
    }
    arrfree(all->agents);
    arrfree(all->claims);
    arrfree(all->waiting_threads);
    free(all);
}

static Launch launch_of(const char *argument) {
    const size_t length = strcspn(argument, "=");
    return (Launch){.jar = text_format("%.*s", (int)length, argument),
                    .options = argument[length] ? argument + length + 1 : NULL};
}

static void launch_free(Launch *launch) {
    free(launch->jar);
    manifest_free(&launch->manifest);
}

// NULL with an exception pending.
static Agent *agent_new(Thread *t, const Launch *launch, bool warns) {
    Vm *vm = t->vm;
    const AgentManifest *manifest = &launch->manifest;
    Instrumentation *all = instrumentation_of(vm);
    const Argument index = pass_long(arrlen(all->agents));
    Agent *agent = NEW(Agent);
    *agent = (Agent){.jar = text_copy(launch->jar),
                     .instrumentation = root_new(t, NULL),
                     .can_retransform = manifest->can_retransform};
    arrput(all->agents, agent);
    if (manifest->can_redefine || manifest->can_retransform) redefinition_allow(vm);
    const Argument redefines = pass_int(manifest->can_redefine), prefixes = pass_int(manifest->can_set_prefix);
    Object *object = jdk_has_method(vm, METHOD_Instrumentation_init)
                         ? CONSTRUCT_JDK(t, Instrumentation_init, index, redefines, prefixes)
                         : CONSTRUCT_JDK(t, Instrumentation_init_warning, index, redefines, prefixes, pass_int(warns));
    root_set(t, agent->instrumentation, object);
    return object ? agent : NULL;
}

static bool run(Thread *t, const Launch *launch, JdkMethod entry, bool warns) {
    HANDLE_SCOPE(t);
    const Agent *agent = agent_new(t, launch, warns);
    Handle name = handle_new(t, agent ? string_new(t, launch->manifest.class_name) : NULL);
    Handle options = handle_new(t, handle_get(name) && launch->options ? string_new(t, launch->options) : NULL);
    if (!agent || thread_has_exception(t)) return false;
    call_jdk(t, entry, ARGUMENT_LIST(pass_ref(agent->instrumentation), pass_ref(name), pass_ref(options)));
    return !thread_has_exception(t);
}

static bool prepare(Thread *t, Launch *launch, const char *attribute) {
    if (!manifest_read(t, launch->jar, attribute, &launch->manifest)) return false;
    for (ptrdiff_t i = 0; i < arrlen(launch->manifest.boot_class_path); i++)
        class_path_offer_to_boot(t, launch->manifest.boot_class_path[i]);
    return true;
}

// No agent runs until the boot class path has what all of them add.
void agents_start(Thread *t) {
    char *const *arguments = t->vm->options->agents;
    const ptrdiff_t count = arrlen(arguments);
    if (count == 0) return;
    Launch *launches = NEW_ARRAY(Launch, count);
    bool ok = true;
    for (ptrdiff_t i = 0; ok && i < count; i++) {
        launches[i] = launch_of(arguments[i]);
        ok = prepare(t, &launches[i], "Premain-Class");
    }
    for (ptrdiff_t i = 0; ok && i < count; i++) {
        ok =
            class_path_add_to_system(t, launches[i].jar) && run(t, &launches[i], METHOD_Instrumentation_premain, false);
        if (ok) continue;
        OWNED_TEXT message = text_format("the agent in %s failed to start", launches[i].jar);
        throw_wrapped(t, CLASS_InternalError, message);
    }
    for (ptrdiff_t i = 0; i < count; i++) launch_free(&launches[i]);
    free(launches);
}

void agent_start_from_launcher(Thread *t, const char *jar) {
    Launch launch = {.jar = text_copy(jar), .options = ""};
    if (prepare(t, &launch, "Launcher-Agent-Class")) run(t, &launch, METHOD_Instrumentation_agentmain, false);
    launch_free(&launch);
}

// A program in a named module may have been started without it.
static bool load_own_module(Thread *t) {
    static const char name[] = "java.instrument";
    if (module_find(t->vm->boot_loader, symbol_find(t->vm->symbols, name, strlen(name)))) return true;
    HANDLE_SCOPE(t);
    Handle text = handle_new(t, string_new(t, name));
    if (handle_get(text)) CALL_JDK(t, Modules_loadModule, pass_ref(text));
    return !thread_has_exception(t);
}

static AgentOutcome start_attached(Thread *t, Launch *launch) {
    if (!load_own_module(t) || !prepare(t, launch, "Agent-Class")) return AGENT_BAD_JAR;
    if (!class_path_add_to_system(t, launch->jar)) return AGENT_NOT_ON_PATH;
    const bool warns = !t->vm->options->flags.given.EnableDynamicAgentLoading;
    return run(t, launch, METHOD_Instrumentation_agentmain, warns) ? AGENT_STARTED : AGENT_FAILED;
}

AgentOutcome agent_start_attached(Thread *t, const char *argument) {
    Launch launch = launch_of(argument);
    const AgentOutcome outcome = start_attached(t, &launch);
    launch_free(&launch);
    return outcome;
}

void agent_set_native_prefixes(Vm *vm, Agent *agent, Round round, StringList prefixes) {
    string_list_free(&agent->native_prefixes[round]);
    agent->native_prefixes[round] = prefixes;
    Agent *const *agents = vm->instrumentation->agents;
    StringList all = NULL;
    for (Round each = 0; each < ROUND_COUNT; each++) {
        for (ptrdiff_t i = 0; i < arrlen(agents); i++)
            string_list_add_all(&all, agents[i]->native_prefixes[each], arrlen(agents[i]->native_prefixes[each]));
    }
    binding_set_prefixes(vm, all);
}
