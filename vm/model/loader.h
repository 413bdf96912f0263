// Class loaders, and their modules and packages. A Loader owns its Modules and Packages, and lives until a full
// collection finds its object unreachable. The `object` pointers are weak: the collector updates but does not keep
// them.
#pragma once

#include "vm/model/class.h"

struct Module {
    uint32_t id;              // index into Vm.modules, from 1; kept in the object's injected field
    Object *object;           // NULL early in start-up
    const Symbol *name;       // NULL if unnamed
    char *version, *location; // or NULL
    Loader *loader;
    uint32_t *reads; // growable array of module ids
    bool is_open, reads_all_unnamed;
    bool is_transformed; // by an agent: it reads the unnamed modules of the boot and the application loader
    bool is_patched;     // by --patch-module; set only for the boot loader, since other loaders see to it themselves
};

struct Package {
    const Symbol *name; // "java/lang", or "" for the unnamed package
    Module *module;
    uint32_t *exported_to; // growable array of module ids
    bool exported_to_all, exported_to_unnamed;
    bool has_classes;
};

typedef struct {
    const Symbol *key;
    Class *value;
} DictionaryEntry;

typedef struct {
    const Symbol *key;
    Package *value;
} PackageEntry;

struct Loader {
    uint32_t id;                 // index into Vm.loaders; 0 is the boot loader; kept in the object's injected field
    Object *object;              // NULL for the boot loader
    DictionaryEntry *dictionary; // hash map: the classes it defined or initiated, but no hidden ones or arrays
    Class **hidden_classes;      // growable array: those that are not weak
    PackageEntry *packages;      // hash map
    Module **named_modules;      // growable array
    Module *unnamed_module;
    char *description;  // for messages: "'app'", "'bootstrap'", "a.B @1f2e"
    bool is_builtin;    // boot, platform or application
    bool is_privileged; // boot or platform
};
