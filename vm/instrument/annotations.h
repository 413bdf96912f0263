// Making the annotations of a redefinition name their constants as reflection numbers them: see Class.added_constants.
#pragma once

#include "vm/model/class.h"

// Points the file's annotations at renumbered copies, and adds the constants that the class lacks. Returns false if
// there are no more numbers; the caller then takes back what was added. Never collects or throws.
bool annotations_renumber(Class *cls, ClassFile *file);
