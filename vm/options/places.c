#include "vm/options/places.h"

#include "support/fatal.h"
#include "support/memory.h"
#include "support/text.h"
#include "vm/options/values.h"

#include <string.h>

bool place_parse(Place *place, const char *text, bool is_for_debugger, Error *err) {
    static const char *const spellings[] = {
        [PLACE_TICK] = "tick:",  [PLACE_GC] = "gc:",  [PLACE_OBJECT] = "object:",
        [PLACE_START] = "start", [PLACE_END] = "end", [PLACE_UNCAUGHT] = "uncaught"};
    for (place->kind = PLACE_TICK; place->kind <= PLACE_OBJECT; place->kind++) {
        const char *number = text_after(text, spellings[place->kind]);
        if (number && value_parse_count(number, &place->number))
            return place->number > 0 || place->kind == PLACE_TICK || error_set(err, "%s: ids start at 1", text);
    }
    for (place->kind = PLACE_START; is_for_debugger && place->kind < COUNT_OF(spellings); place->kind++)
        if (strcmp(text, spellings[place->kind]) == 0) return true;
    const char *output = text_after(text, "output:"), *method = text_after(text, "method:");
    const char *dot = method ? strrchr(method, '.') : NULL;
    if (output ? !*output : !dot || dot == method || !dot[1])
        return error_set(err, "%s: give %stick:N, gc:N, object:ID, method:Class.name or output:TEXT", text,
                         is_for_debugger ? "start, end, uncaught, " : "");
    place->kind = output ? PLACE_OUTPUT : PLACE_METHOD;
    text_replace(&place->text, text_copy(output ? output : method));
    return true;
}
