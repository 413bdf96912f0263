// What the manifest of an agent's jar says.
#pragma once

#include "support/string_list.h"
#include "vm/model/vm.h"

typedef struct {
    char *class_name;
    bool can_redefine, can_retransform, can_set_prefix;
    StringList boot_class_path; // absolute paths
} AgentManifest;

// `attribute` is the one that names the class. Runs Java code, and returns false with an exception pending. The caller
// zeroes the manifest before, and frees it either way.
bool manifest_read(Thread *t, const char *jar, const char *attribute, AgentManifest *manifest);
void manifest_free(AgentManifest *manifest);
