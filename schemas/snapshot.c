#include "schemas/snapshot.h"

// clang-format off
const Relation snapshot_tables[SNAPSHOT_TABLE_COUNT] = {
    // One row. `place` is as for --stop-at, or 'out_of_memory', 'end' or 'cut'. The last two columns count what is
    // strongly reachable.
    [SNAPSHOT_MOMENT] = {"heap_moment",
        "(place TEXT, tick INTEGER, allocated_bytes INTEGER, objects INTEGER, bytes INTEGER)", false},

    // dominator_id is NULL if no other object alone keeps it. parent_id is the next object on a path to a root, or NULL
    // at the root. `length` is that of an array or a string, and `text` that of a string, a box or a class's name.
    [SNAPSHOT_OBJECTS] = {"heap_objects",
        "(id INTEGER PRIMARY KEY, class TEXT, size INTEGER, retained INTEGER, dominator_id INTEGER, site_id INTEGER, "
        "text TEXT, length INTEGER, parent_id INTEGER)", false},

    // The strong ones. `field` is an index, a name, 'Owner.name' for a field that a subclass hides, 'static name' in a
    // java.lang.Class, or '(vm)' for a reference that no field holds.
    [SNAPSHOT_REFERENCES] = {"heap_references",
        "(from_id INTEGER, field, to_id INTEGER, PRIMARY KEY (from_id, field, to_id)) WITHOUT ROWID", false},

    // What each java.lang.ref.Reference refers to, which need not be in heap_objects.
    [SNAPSHOT_REFERENTS] = {"heap_referents", "(from_id INTEGER PRIMARY KEY, strength TEXT, to_id INTEGER)", false},

    // A boolean is 0 or 1, a char its code, and a NaN the text 'NaN'.
    [SNAPSHOT_FIELDS] = {"heap_fields",
        "(object_id INTEGER, field TEXT, value, PRIMARY KEY (object_id, field)) WITHOUT ROWID", false},

    // `kind` is 'static', 'local', 'thread', 'jni_global', 'class', 'lock' or 'vm'. An object may have several rows.
    [SNAPSHOT_ROOTS] = {"heap_roots", "(object_id INTEGER, kind TEXT, thread_id INTEGER, name TEXT)", false},
};

// Each object with its past and its future. remaining_bytes is what the program allocated from the snapshot until the
// object died. `stack` has the innermost call first.
const Relation snapshot_lives_view = {"heap_lives",
    "SELECT h.id AS id, h.class AS class, h.size AS size, h.retained AS retained, h.text AS text, g.site AS site, "
    "g.via AS via, g.thread AS thread, o.birth_tick AS birth_tick, o.fate AS fate, "
    "max(0, o.birth_bytes + o.lifetime_bytes - (SELECT allocated_bytes FROM heap_moment)) AS remaining_bytes, "
    "o.collected_gc AS collected_gc, o.stack_id AS stack_id, "
    "(WITH RECURSIVE calls(id, parent_id, site_id) AS ("
        "SELECT id, parent_id, site_id FROM frames WHERE id = o.stack_id UNION ALL "
        "SELECT f.id, f.parent_id, f.site_id FROM calls c CROSS JOIN frames f ON f.id = c.parent_id "
        "WHERE c.parent_id < c.id) "
    "SELECT group_concat((SELECT method || iif(line > 0, ':' || line, '') FROM sites s WHERE s.id = calls.site_id), "
    "' < ') FROM calls) AS stack "
    "FROM heap_objects h LEFT JOIN objects o ON o.id = h.id LEFT JOIN origins g ON g.context_id = o.context_id", false};
// clang-format on
