// Adding to the search of the boot loader and the system loader. Each function runs Java code.
#pragma once

#include "vm/model/vm.h"

// These two return false with an exception pending.
bool class_path_add_to_system(Thread *t, const char *jar);
bool class_path_add_to_boot(Thread *t, const char *jar);
// For Boot-Class-Path: a jar or a folder, which is ignored if it cannot be read. Until the program starts, it serves
// resources too.
void class_path_offer_to_boot(Thread *t, const char *path);
