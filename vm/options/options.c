#include "vm/options/options.h"

#include "support/containers.h"
#include "support/string_list.h"

Options options_defaults(void) {
    return (Options){.flags = flags_defaults(),
                     .compiler = compiler_options_defaults(),
                     .stack_size = MIB,
                     .release = release_find(17)};
}

void options_free(Options *options) {
    for (ptrdiff_t i = 0; i < arrlen(options->logs); i++) free(options->logs[i].path);
    arrfree(options->logs);
    for (ptrdiff_t i = 0; i < arrlen(options->properties); i++) {
        free(options->properties[i].key);
        free(options->properties[i].value);
    }
    arrfree(options->properties);
    for (ptrdiff_t i = 0; i < arrlen(options->assertion_switches); i++) free(options->assertion_switches[i].name);
    arrfree(options->assertion_switches);
    arrfree(options->focus);
    arrfree(options->focus_steps);
    arrfree(options->hold);
    arrfree(options->turns);
    flags_free(&options->flags);
    compiler_options_free(&options->compiler);
    string_list_free(&options->program_arguments);
    string_list_free(&options->input_arguments);
    free(options->jdk_home);
    free(options->boot_class_path_append);
    string_list_free(&options->agents);
    free(options->described_module);
    free(options->main);
    free(options->stop.place.text);
    free(options->stop.snapshot_path);
    free(options->stop.heap_dump_path);
}

static Property *find_property(const Options *options, const char *key) {
    for (ptrdiff_t i = 0; i < arrlen(options->properties); i++)
        if (strcmp(options->properties[i].key, key) == 0) return &options->properties[i];
    return NULL;
}

const char *options_property(const Options *options, const char *key) {
    const Property *property = find_property(options, key);
    return property ? property->value : NULL;
}

void options_set_property(Options *options, const char *key, const char *value) {
    Property *property = find_property(options, key);
    if (property) {
        text_replace(&property->value, text_copy(value));
    } else {
        Property added = {text_copy(key), text_copy(value)};
        arrput(options->properties, added);
    }
}
