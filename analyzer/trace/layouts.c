#include "analyzer/trace/layouts.h"

static void result_text(sqlite3_context *result, const char *text) {
    sqlite3_result_text(result, text, -1, SQLITE_STATIC); // NULL gives NULL
}

static void result_if(sqlite3_context *result, bool is_known, uint64_t value) {
    if (is_known) sqlite3_result_int64(result, (int64_t)value);
}

static const Context *context_of(const Scan *scan, uint64_t id) { return &scan->source->contexts[id]; }

// Each shows a stored `value`. One that sets no result shows NULL. See DerivedColumn for the ones that subtract 1.
// clang-format off
#define SHOWS(X) \
    X(integer,       result_if(result, true, value)) \
    X(id,            result_if(result, value != 0, value)) \
    X(context,       result_if(result, true, source_context_id(scan->source, value))) \
    X(class,         result_text(result, context_of(scan, value)->class_name)) \
    X(site,          result_if(result, true, context_of(scan, value)->site)) \
    X(length,        result_if(result, shape_length(value) >= 0, (uint64_t)shape_length(value))) \
    X(space,         result_text(result, space_word(shape_space(value)))) \
    X(in_tlab,       result_if(result, true, shape_in_tlab(value))) \
    X(fate,          result_text(result, fate_word(derived_fate(value)))) \
    X(lifetime,      result_if(result, derived_fate(value) == FATE_DEAD, lifetime_in_bytes(value - 1))) \
    X(collected_gc,  result_if(result, value > 1, value - 1)) \
    X(escape_state,  result_text(result, value ? escape_state_word(escape_state(value - 1)) : NULL)) \
    X(escape_reason, result_text(result, value ? escape_reason_word(escape_reason(value - 1)) : NULL)) \
    X(escape_site,   result_if(result, value && escape_site(value - 1), escape_site(value - 1))) \
    X(shared,        result_if(result, value != 0, escape_shared(value - 1))) \
    X(from_space,    result_text(result, space_word(route_from(value)))) \
    X(to_space,      result_text(result, space_word(route_to(value)))) \
    X(age,           result_if(result, true, route_age(value))) \
    X(move_reason,   result_text(result, move_reason_word(route_reason(value)))) \
    X(lock_event,    result_text(result, lock_event_word(change_event(value)))) \
    X(from_state,    result_text(result, lock_state_word(change_from(value)))) \
    X(to_state,      result_text(result, lock_state_word(change_to(value)))) \
    X(switch_reason, result_text(result, switch_reason_word(value))) \
    X(parent,        result_if(result, value < scan_row_number(scan) && value, scan_row_number(scan) - value)) \
    X(phase,         result_text(result, phase_word(value)))

#define AS_FUNCTION(name, statement) \
    static void show_##name(sqlite3_context *result, const Scan *scan, uint64_t value) { (void)scan; statement; }
SHOWS(AS_FUNCTION)

static const ColumnLayout objects[] = {
    {ROW_NUMBER,                   show_integer,       NARROWS_KEY},
    {COLUMN_OF(BirthRow, context), show_class,         NARROWS_CLASS},
    {COLUMN_OF(BirthRow, size),    show_integer,       NARROWS_NOTHING},
    {COLUMN_OF(BirthRow, shape),   show_length,        NARROWS_NOTHING},
    {COLUMN_OF(BirthRow, context), show_site,          NARROWS_SITE},
    {COLUMN_OF(BirthRow, stack),   show_id,            NARROWS_NOTHING},
    {DERIVED_THREAD,               show_integer,       NARROWS_THREAD},
    {COLUMN_OF(BirthRow, shape),   show_space,         NARROWS_NOTHING},
    {COLUMN_OF(BirthRow, shape),   show_in_tlab,       NARROWS_NOTHING},
    {COLUMN_OF(BirthRow, tick),    show_integer,       NARROWS_TIME},
    {DERIVED_CLOCK,                show_integer,       NARROWS_CLOCK},
    {DERIVED_LIFETIME,             show_fate,          NARROWS_NOTHING},
    {DERIVED_LIFETIME,             show_lifetime,      NARROWS_NOTHING},
    {DERIVED_PROMOTED_GC,          show_id,            NARROWS_NOTHING},
    {DERIVED_COLLECTED_GC,         show_collected_gc,  NARROWS_NOTHING},
    {DERIVED_ESCAPE,               show_escape_state,  NARROWS_NOTHING},
    {DERIVED_ESCAPE,               show_escape_reason, NARROWS_NOTHING},
    {DERIVED_ESCAPE,               show_escape_site,   NARROWS_NOTHING},
    {DERIVED_ESCAPE,               show_shared,        NARROWS_NOTHING},
    {COLUMN_OF(BirthRow, context), show_context,       NARROWS_CONTEXT},
};

static const ColumnLayout moves[] = {
    {COLUMN_OF(MoveRow, object), show_integer,     NARROWS_KEY},
    {COLUMN_OF(MoveRow, gc),     show_integer,     NARROWS_TIME},
    {COLUMN_OF(MoveRow, route),  show_from_space,  NARROWS_NOTHING},
    {COLUMN_OF(MoveRow, route),  show_to_space,    NARROWS_NOTHING},
    {COLUMN_OF(MoveRow, route),  show_age,         NARROWS_NOTHING},
    {COLUMN_OF(MoveRow, route),  show_move_reason, NARROWS_NOTHING},
};

static const ColumnLayout lock_events[] = {
    {ROW_NUMBER,                     show_integer,    NARROWS_KEY},
    {COLUMN_OF(LockRow, tick),       show_integer,    NARROWS_TIME},
    {COLUMN_OF(LockRow, object),     show_id,         NARROWS_OBJECT},
    {DERIVED_THREAD,                 show_integer,    NARROWS_THREAD},
    {COLUMN_OF(LockRow, context),    show_site,       NARROWS_SITE},
    {COLUMN_OF(LockRow, change),     show_lock_event, NARROWS_NOTHING},
    {COLUMN_OF(LockRow, change),     show_from_state, NARROWS_NOTHING},
    {COLUMN_OF(LockRow, change),     show_to_state,   NARROWS_NOTHING},
    {COLUMN_OF(LockRow, wait_ticks), show_integer,    NARROWS_NOTHING},
    {COLUMN_OF(LockRow, context),    show_context,    NARROWS_CONTEXT},
};

static const ColumnLayout switches[] = {
    {COLUMN_OF(SwitchRow, tick),   show_integer,       NARROWS_TIME},
    {COLUMN_OF(SwitchRow, thread), show_integer,       NARROWS_NOTHING},
    {COLUMN_OF(SwitchRow, reason), show_switch_reason, NARROWS_NOTHING},
};

static const ColumnLayout frames[] = {
    {ROW_NUMBER,                           show_integer, NARROWS_KEY},
    {COLUMN_OF(FrameRow, parent_distance), show_parent,  NARROWS_NOTHING},
    {COLUMN_OF(FrameRow, site),            show_integer, NARROWS_NOTHING},
};

static const ColumnLayout stack_sums[] = {
    {COLUMN_OF(StackTotalRow, stack),   show_integer, NARROWS_NOTHING},
    {COLUMN_OF(StackTotalRow, phase),   show_phase,   NARROWS_NOTHING},
    {COLUMN_OF(StackTotalRow, objects), show_integer, NARROWS_NOTHING},
    {COLUMN_OF(StackTotalRow, bytes),   show_integer, NARROWS_NOTHING},
};

const TableLayout table_layouts[VIRTUAL_COUNT] = {
    [VIRTUAL_OBJECTS]     = {STREAM_BIRTHS,       false, objects},
    [VIRTUAL_MOVES]       = {STREAM_MOVES,        false, moves},
    [VIRTUAL_PROMOTIONS]  = {STREAM_MOVES,        true,  moves},
    [VIRTUAL_LOCK_EVENTS] = {STREAM_LOCKS,        false, lock_events},
    [VIRTUAL_SWITCHES]    = {STREAM_SWITCHES,     false, switches},
    [VIRTUAL_FRAMES]      = {STREAM_FRAMES,       false, frames},
    [VIRTUAL_STACK_SUMS]  = {STREAM_STACK_TOTALS, false, stack_sums},
};
// clang-format on
