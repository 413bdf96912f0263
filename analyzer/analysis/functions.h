// The SQL functions that the analyzer's queries use:
//   bit_length(n)      the number of bits in a positive integer, else 0
//   stable_name(name)  a class's or a method's name without the numbers of lambdas and of anonymous and hidden classes
//   peak_bytes(birth_bytes, size, lifetime_bytes)
//                      an aggregate over objects in order of birth: the most bytes that were reachable at once
#pragma once

#include "schemas/sqlite.h"

void functions_add(sqlite3 *db);
