// What agents add to the boot loader's search; class_find_boot is in loading.h. Nothing here collects or throws.
#pragma once

#include "vm/model/vm.h"

// A folder must be on the class library's boot class path too. A jar's classes are added one by one.
void boot_loader_add_path(Vm *vm, const char *path, bool is_folder);
// Takes over the bytes. The first of a name counts.
void boot_loader_add_class(Vm *vm, const char *name, ClassBytes bytes);
// Where the packages of its unnamed module are said to come from, or NULL.
const char *boot_loader_location(const Vm *vm);
