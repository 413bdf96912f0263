#include "schemas/tables.h"

#include "support/fatal.h"

// Totals are kept per *context*: a site, the nearest site of the program on the stack, a thread and a phase.
// Their size follows the program's code and not the length of its run. They are updated at every commit, so a trace
// that was cut short has them too; there, objects that were not yet collected are neither dead nor live.

// clang-format off
const Relation plain_tables[TABLE_COUNT] = {
    // Keys: format_version, execution_version, command, seed, complete, exit_status, digest, full_digest, stripped, and
    // as of the latest commit: objects, bytes, ticks, input_bytes. The VM adds others, such as main and start_time.
    [TABLE_META] = {"meta", "(key TEXT PRIMARY KEY, value) WITHOUT ROWID", false},

    [TABLE_THREADS] = {"threads", "(id INTEGER PRIMARY KEY, name TEXT)", false},

    // `loader` is 'boot', 'platform', 'app', or the loader's class name. `program` is 1 outside the first two.
    // An array class has no instance_size, and its element_size; header_size is where fields or elements may start.
    [TABLE_CLASSES] = {"classes",
        "(id INTEGER PRIMARY KEY, name TEXT, loader TEXT, instance_size INTEGER, load_tick INTEGER, unload_gc INTEGER, "
        "super_id INTEGER, file TEXT, program INTEGER, header_size INTEGER, element_size INTEGER)", false},

    // The instance fields that a class itself declares; follow classes.super_id for the rest.
    [TABLE_FIELDS] = {"fields",
        "(class_id INTEGER, offset INTEGER, size INTEGER, name TEXT, type TEXT, "
        "PRIMARY KEY (class_id, offset)) WITHOUT ROWID", false},

    [TABLE_METHODS] = {"methods", "(id INTEGER PRIMARY KEY, class_id INTEGER, name TEXT)", true},

    // Behind `sites`. With no method, it is the VM itself, outside any Java frame.
    [TABLE_POSITIONS] = {"positions",
        "(id INTEGER PRIMARY KEY, method_id INTEGER, line INTEGER, bci INTEGER, class_id INTEGER, "
        "traits INTEGER, eliminated INTEGER)", true},

    // The sums of allocation_totals.
    [TABLE_SITE_STATS] = {"site_stats",
        "(site_id INTEGER PRIMARY KEY, objects INTEGER, bytes INTEGER, promoted INTEGER, promoted_bytes INTEGER, "
        "live_at_exit INTEGER, live_bytes INTEGER, lifetime_mean REAL, lifetime_max INTEGER, escape_none INTEGER, "
        "escape_arg INTEGER, escape_global INTEGER, shared INTEGER)", false},

    // program_site_id is NULL when no frame of the program is on the stack, and equals site_id when the site is the
    // program's own. `phase` is 'program', 'startup' or 'loading'. class_id is the class allocated, or locked.
    // Under 'loading', only a new java.lang.Class names the program's site that led to it.
    // sibling_id is the first context that differs from it in its thread alone, if that is another.
    [TABLE_CONTEXTS] = {"contexts",
        "(id INTEGER PRIMARY KEY, site_id INTEGER, program_site_id INTEGER, thread_id INTEGER, class_id INTEGER, "
        "phase TEXT, sibling_id INTEGER)", false},

    // survived_bytes went to a survivor space; overflow_bytes are the promoted bytes that did not fit into it.
    [TABLE_GCS] = {"gcs",
        "(id INTEGER PRIMARY KEY, kind TEXT, cause TEXT, tick INTEGER, allocated_bytes INTEGER, "
        "collected_bytes INTEGER, promoted_bytes INTEGER, tenuring_threshold INTEGER, time_ms REAL, "
        "survived_bytes INTEGER, overflow_bytes INTEGER, collected_objects INTEGER, promoted_objects INTEGER)", false},

    // The age table: what each collection copied into a survivor space.
    [TABLE_GC_AGES] = {"gc_ages",
        "(gc_id INTEGER, age INTEGER, objects INTEGER, bytes INTEGER, PRIMARY KEY (gc_id, age)) WITHOUT ROWID", false},

    // `moment` is 'start', 'before_gc', 'after_gc', 'between', 'out_of_memory' (the first time only) or 'exit'.
    // old_free_blocks and old_largest_free tell how fragmented old is. The last five columns count from the start of
    // the run.
    [TABLE_OCCUPANCY] = {"occupancy",
        "(id INTEGER PRIMARY KEY, tick INTEGER, time_ms REAL, moment TEXT, gc_id INTEGER, "
        "eden INTEGER, eden_capacity INTEGER, s0 INTEGER, s0_capacity INTEGER, s1 INTEGER, s1_capacity INTEGER, "
        "old INTEGER, old_capacity INTEGER, metaspace INTEGER, metaspace_capacity INTEGER, "
        "direct INTEGER, direct_capacity INTEGER, old_free_blocks INTEGER, old_largest_free INTEGER, "
        "allocated_objects INTEGER, allocated_bytes INTEGER, lock_enters INTEGER, lock_blocks INTEGER, "
        "blocked_ticks INTEGER)", false},

    // Columns count objects, except those named bytes. lifetime_sum and lifetime_max cover the dead.
    [TABLE_ALLOCATION_TOTALS] = {"allocation_totals",
        "(context_id INTEGER PRIMARY KEY, objects INTEGER, bytes INTEGER, promoted INTEGER, promoted_bytes INTEGER, "
        "live_at_exit INTEGER, live_bytes INTEGER, dead INTEGER, dead_bytes INTEGER, lifetime_sum REAL, "
        "lifetime_max INTEGER, escape_none INTEGER, escape_arg INTEGER, escape_global INTEGER, shared INTEGER)", false},

    [TABLE_HISTOGRAMS] = {"histograms",
        "(context_id INTEGER, measure INTEGER, bucket INTEGER, objects INTEGER, bytes INTEGER, "
        "PRIMARY KEY (context_id, measure, bucket)) WITHOUT ROWID", true},

    // The allocation clock is cut into 32 to 64 equal steps. For the contexts with the most live or allocated bytes,
    // a row for every step: the bytes strongly reachable at `clock`, its end, and the bytes allocated during it.
    // Context 0 is the whole heap. In a trace that was cut short, what was not yet collected counts as reachable.
    // Here and in `retention`, a context stands for those that have it as their sibling too.
    [TABLE_TIMELINE] = {"timeline",
        "(context_id INTEGER, clock INTEGER, live_bytes INTEGER, allocated_bytes INTEGER, "
        "PRIMARY KEY (context_id, clock)) WITHOUT ROWID", false},

    // Time blocked is in the wait_ticks of 'enter'; 'wait' and 'park' carry their own.
    [TABLE_LOCK_TOTALS] = {"lock_totals",
        "(context_id INTEGER, event TEXT, events INTEGER, wait_ticks INTEGER, max_wait_ticks INTEGER, "
        "PRIMARY KEY (context_id, event)) WITHOUT ROWID", false},

    // For the contexts with the most live bytes, when they had most (after gc_id, or at exit if NULL): a shortest chain
    // to one of their objects. `root` reads like 'static Leak.cache' or 'local in Leak.main', and `path` like
    // 'java.util.ArrayList.elementData -> java.lang.Object[] -> Leak$Item.payload -> byte[]'.
    [TABLE_RETENTION] = {"retention",
        "(context_id INTEGER PRIMARY KEY, gc_id INTEGER, live_bytes INTEGER, root TEXT, path TEXT)", false},

    // Waits that ended, the last of them at `tick`; rows add up. class_id and context_id tell what was waited for: its
    // class, or for a java.lang.Class the one that it stands for, and where it was made. held_nanos is the part in
    // which a lock's holder ran, slept or waited itself; for the rest, some thread only lacked its turn.
    [TABLE_WAITS] = {"waits",
        "(tick INTEGER, stack_id INTEGER, thread_id INTEGER, phase TEXT, kind TEXT, class_id INTEGER, "
        "context_id INTEGER, waits INTEGER, nanos INTEGER, max_nanos INTEGER, held_nanos INTEGER)", false},

    // The held_nanos of `waits`, by the thread that held the lock, where it was and what it did. Rows add up.
    [TABLE_LOCK_HOLDS] = {"lock_holds",
        "(tick INTEGER, stack_id INTEGER, thread_id INTEGER, activity TEXT, class_id INTEGER, context_id INTEGER, "
        "nanos INTEGER)", false},

    // For each thread that has waited for a lock: how long it lived, and how much of that in a 'wait' or a 'park'.
    [TABLE_THREAD_TIMES] = {"thread_times", "(thread_id INTEGER PRIMARY KEY, nanos INTEGER, idle_nanos INTEGER)", false},

    // Times that a virtual thread blocked and kept its carrier, the last ending at `tick`; rows add up. thread_id had the
    // longest.
    [TABLE_PINS] = {"pins",
        "(tick INTEGER, stack_id INTEGER, thread_id INTEGER, reason TEXT, pins INTEGER, nanos INTEGER, "
        "max_nanos INTEGER)", false},

    // The program's threads when the run stalled. `awaited` says how it depends on the object and on the thread
    // owner_id; class_id and context_id are as in `waits`. start_stack_id is where the thread was started.
    [TABLE_STUCK_THREADS] = {"stuck_threads",
        "(tick INTEGER, thread_id INTEGER, stall TEXT, time_ms REAL, in_circle INTEGER, activity TEXT, "
        "stack_id INTEGER, awaited TEXT, object_id INTEGER, class_id INTEGER, context_id INTEGER, owner_id INTEGER, "
        "start_stack_id INTEGER, waited_nanos INTEGER)", false},

    // What a stack has acquired outside the heap since its previous row, and how much of all that it acquired has been
    // released. `collected` counts the releases that were left to a Cleaner or a finalizer.
    [TABLE_RESOURCE_CHANGES] = {"resource_changes",
        "(tick INTEGER, stack_id INTEGER, time_ms REAL, kind TEXT, acquired INTEGER, acquired_bytes INTEGER, "
        "released INTEGER, released_bytes INTEGER, collected INTEGER)", false},

    // What a census found of those. `state` is 'held', by holder_id; 'waiting' behind a dead object; or 'lost', if no
    // object names it. A thread is 'held' by none: thread_id is the newest, and thread_stack_id where that was.
    [TABLE_RESOURCE_HOLDINGS] = {"resource_holdings",
        "(census_id INTEGER, stack_id INTEGER, kind TEXT, state TEXT, holder_id INTEGER, count INTEGER, "
        "bytes INTEGER, thread_id INTEGER, thread_stack_id INTEGER)", false},

    // A walk through all that is strongly reachable. `moment` is 'running', 'out_of_memory', 'end_of_main', 'shutdown'
    // or 'exit'. `work` measures how far the run has come, by its ticks and its allocations.
    [TABLE_CENSUSES] = {"censuses",
        "(id INTEGER PRIMARY KEY, moment TEXT, tick INTEGER, time_ms REAL, allocated_bytes INTEGER, work INTEGER, "
        "objects INTEGER, bytes INTEGER, waiting_bytes INTEGER)", false},

    // Something that a person could clear, as of census_id, when it held most. `kind` is 'static', 'field', 'local',
    // 'thread', 'thread_local', 'jni_global', 'class', 'vm', 'soft' or 'finalizer'; only the first two and 'thread_local' can have a
    // parent. `class` is that of the object that it points to. part_id is the newest part of that object, if it is a
    // collection, loader_id the newest class loader that it holds, and rival_id another holder of the same elements.
    [TABLE_HOLDERS] = {"holders",
        "(id INTEGER PRIMARY KEY, parent_id INTEGER, kind TEXT, name TEXT, thread_id INTEGER, class TEXT, "
        "census_id INTEGER, part_id INTEGER, loader_id INTEGER, rival_id INTEGER)", false},

    // What a holder and its children hold, from a census until the holder's next row. `instances` counts the fields or
    // threads that it stands for. waiting_bytes are garbage that only waits for a collection, and are not in `bytes`.
    [TABLE_HOLDINGS] = {"holdings",
        "(holder_id INTEGER, census_id INTEGER, instances INTEGER, objects INTEGER, bytes INTEGER, "
        "waiting_bytes INTEGER, loaders INTEGER, metaspace_bytes INTEGER, PRIMARY KEY (holder_id, census_id)) "
        "WITHOUT ROWID", false},

    // The contexts that made most of what a holder held at a census; only the rows of holders.census_id are current.
    // recent_bytes were allocated within the last two censuses, and example_id is the newest object.
    [TABLE_HOLDER_CONTENTS] = {"holder_contents",
        "(holder_id INTEGER, rank INTEGER, census_id INTEGER, context_id INTEGER, objects INTEGER, bytes INTEGER, "
        "recent_bytes INTEGER, example_id INTEGER, PRIMARY KEY (holder_id, rank)) WITHOUT ROWID", false},

    // The user's own classes, as vm/tracking/ownership.c tells them.
    [TABLE_OWN_CLASSES] = {"own_classes", "(class_id INTEGER PRIMARY KEY)", false},

    // The nearest site of the user's own, for each context where that is not its program site, which is a library's.
    [TABLE_CONTEXT_OWNERS] = {"context_owners", "(context_id INTEGER PRIMARY KEY, own_site_id INTEGER)", false},

    // When each method was first called: the last tick before that.
    [TABLE_FIRST_CALLS] = {"first_calls", "(class_id INTEGER, tick INTEGER, method TEXT)", false},

    // For the contexts of which HotSpot's compiler is expected to remove objects: how many of their allocations were
    // sampled, and how many of those it would remove. A context stands for those that have it as their sibling too.
    [TABLE_REMOVABLE_SAMPLES] = {"removable_samples",
        "(context_id INTEGER PRIMARY KEY, samples INTEGER, removable INTEGER)", false},

    [TABLE_SEGMENTS] = {"segments",
        "(id INTEGER PRIMARY KEY, name TEXT, rows INTEGER, checksum INTEGER, data BLOB)", true},

    // The fields of ChunkInfo.
    [TABLE_CHUNKS] = {"chunks",
        "(id INTEGER PRIMARY KEY, stream INTEGER, first_row INTEGER, rows INTEGER, first_key INTEGER, "
        "last_key INTEGER, first_time INTEGER, last_time INTEGER, base INTEGER, data_checksum INTEGER, "
        "checksum INTEGER)", true},
    [TABLE_CHUNK_DATA] = {"chunk_data", "(id INTEGER PRIMARY KEY, members BLOB, data BLOB)", true},

    // Of each table of the file but chunk_data, in a complete trace.
    [TABLE_CHECKSUMS] = {"checksums", "(name TEXT PRIMARY KEY, checksum INTEGER) WITHOUT ROWID", true},
};

const Relation plain_views[] = {
    {"sites",
        "SELECT p.id AS id, coalesce(holder.name || '.' || m.name, '(vm)') AS method, holder.file AS file, "
        "p.line AS line, p.bci AS bci, c.name AS class, "
        "CASE p.traits & 7 WHEN 1 THEN 'new' WHEN 2 THEN 'array' WHEN 3 THEN 'reflection' WHEN 4 THEN 'clone' "
        "WHEN 5 THEN 'unsafe' WHEN 6 THEN 'vm' END AS kind, "
        "CASE (p.traits + 7) >> 3 WHEN 1 THEN 'none' WHEN 2 THEN 'arg' WHEN 3 THEN 'global' END AS static_escape, "
        "p.eliminated AS eliminated, coalesce(holder.program, 0) AS program "
        "FROM positions p LEFT JOIN methods m ON m.id = p.method_id LEFT JOIN classes holder ON holder.id = m.class_id "
        "LEFT JOIN classes c ON c.id = p.class_id", false},

    // allocation_totals, with what each context is.
    {"context_stats",
        "SELECT c.site_id AS site_id, c.program_site_id AS program_site_id, c.thread_id AS thread_id, "
        "c.class_id AS class_id, c.phase AS phase, t.* FROM allocation_totals t JOIN contexts c ON c.id = t.context_id",
        false},

    // The dead, by lifetime_bytes: bucket 0 holds 0, and bucket n from 2^(n-1) to 2^n - 1.
    {"lifetime_totals",
        "SELECT context_id, bucket, (1 << bucket) >> 1 AS min_lifetime, (1 << bucket) - 1 AS max_lifetime, "
        "objects, bytes FROM histograms WHERE measure = 0", false},

    // The bucket is a fate_escape value.
    {"escape_totals",
        "SELECT context_id, CASE bucket & 7 WHEN 0 THEN 'none' WHEN 1 THEN 'arg' ELSE 'global' END AS escape_state, "
        "CASE bucket & 7 WHEN 1 THEN 'argument' WHEN 2 THEN 'returned' WHEN 3 THEN 'thrown' WHEN 4 THEN 'static' "
        "WHEN 5 THEN 'field' END AS escape_reason, nullif(bucket >> 4, 0) AS escape_site_id, "
        "(bucket >> 3) & 1 AS shared, objects, bytes FROM histograms WHERE measure = 1", false},

    // The objects by the last age that they reached in a survivor space.
    {"last_age_totals", "SELECT context_id, bucket AS age, objects, bytes FROM histograms WHERE measure = 2", false},

    // Survival: the objects that reached each age.
    {"age_totals",
        "WITH RECURSIVE ages(age) AS (SELECT 1 UNION ALL SELECT age + 1 FROM ages WHERE age < 15) "
        "SELECT context_id, age, sum(objects) AS objects, sum(bytes) AS bytes "
        "FROM histograms JOIN ages ON age <= bucket WHERE measure = 2 GROUP BY context_id, age", false},

    {"promotion_totals",
        "SELECT context_id, CASE bucket WHEN 1 THEN 'age' WHEN 2 THEN 'overflow' WHEN 3 THEN 'full_gc' END AS reason, "
        "objects, bytes FROM histograms WHERE measure = 3", false},

    // Promoted objects that died before the run's last collection, by the number of collections after their promotion
    // at which they were still reachable: 0 died before the next one, and 16 stands for 16 or more.
    {"old_lifetime_totals",
        "SELECT context_id, bucket AS collections, objects, bytes FROM histograms WHERE measure = 4", false},

    // Those of them that were no longer strongly reachable when they were promoted. It is empty in format 1.
    {"dead_promotion_totals", "SELECT context_id, objects, bytes FROM histograms WHERE measure = 5", false},

    // Each context in words. It is charged to the nearest site of the user's own, or else of the program: origin_id,
    // which `site` spells as method:line. When other code did the work on its behalf, `via` is that method: the
    // library's nearest if there is one, and else the JDK's.
    {"origins",
        "SELECT c.id AS context_id, k.name AS class, "
        "coalesce(h.name || '.' || m.name, '(vm)') || iif(p.line > 0, ':' || p.line, '') AS site, "
        "iif(p.id <> c.site_id, vh.name || '.' || vm.name, NULL) AS via, t.name AS thread, "
        "c.phase AS phase, coalesce(h.name || '.' || m.name, '(vm)') AS method, h.file AS file, p.line AS line, "
        "p.id AS origin_id, c.site_id AS site_id, c.thread_id AS thread_id FROM contexts c "
        "LEFT JOIN context_owners o ON o.context_id = c.id "
        "LEFT JOIN positions p ON p.id = coalesce(o.own_site_id, c.program_site_id, c.site_id) "
        "LEFT JOIN methods m ON m.id = p.method_id LEFT JOIN classes h ON h.id = m.class_id "
        "LEFT JOIN positions vp ON vp.id = iif(o.own_site_id IS NULL, c.site_id, coalesce(c.program_site_id, c.site_id)) "
        "LEFT JOIN methods vm ON vm.id = vp.method_id LEFT JOIN classes vh ON vh.id = vm.class_id "
        "LEFT JOIN classes k ON k.id = c.class_id LEFT JOIN threads t ON t.id = c.thread_id", false},

    {"allocations", "SELECT * FROM allocation_totals JOIN origins USING (context_id)", false},
    {"locks", "SELECT * FROM lock_totals JOIN origins USING (context_id)", false},

    {"class_stats",
        "SELECT class, sum(objects) AS objects, sum(bytes) AS bytes, sum(promoted) AS promoted, "
        "sum(promoted_bytes) AS promoted_bytes, sum(live_at_exit) AS live_at_exit, sum(live_bytes) AS live_bytes "
        "FROM allocations GROUP BY class", false},

    {"thread_stats",
        "SELECT thread_id, thread, sum(objects) AS objects, sum(bytes) AS bytes, sum(promoted) AS promoted, "
        "sum(promoted_bytes) AS promoted_bytes, sum(live_at_exit) AS live_at_exit, sum(live_bytes) AS live_bytes "
        "FROM allocations GROUP BY thread_id", false},
};
const size_t plain_view_count = COUNT_OF(plain_views);

const Relation virtual_tables[VIRTUAL_COUNT] = {
    [VIRTUAL_OBJECTS] = {"objects",
        "(id INTEGER, class TEXT, size INTEGER, length INTEGER, site_id INTEGER, stack_id INTEGER, thread_id INTEGER, "
        "space TEXT, in_tlab INTEGER, birth_tick INTEGER, birth_bytes INTEGER, fate TEXT, lifetime_bytes INTEGER, "
        "promoted_gc INTEGER, collected_gc INTEGER, escape_state TEXT, escape_reason TEXT, escape_site_id INTEGER, "
        "shared INTEGER, context_id INTEGER)", false},
    [VIRTUAL_MOVES] = {"moves",
        "(object_id INTEGER, gc_id INTEGER, from_space TEXT, to_space TEXT, age INTEGER, reason TEXT)", false},
    [VIRTUAL_PROMOTIONS] = {"promotions",
        "(object_id INTEGER, gc_id INTEGER, from_space TEXT, to_space TEXT, age INTEGER, reason TEXT)", false},
    [VIRTUAL_LOCK_EVENTS] = {"lock_events",
        "(seq INTEGER, tick INTEGER, object_id INTEGER, thread_id INTEGER, site_id INTEGER, event TEXT, "
        "from_state TEXT, to_state TEXT, wait_ticks INTEGER, context_id INTEGER)", false},
    [VIRTUAL_SWITCHES] = {"switches", "(tick INTEGER, thread_id INTEGER, reason TEXT)", false},
    // A parent has a lower id than its children, and a root has none. The node that an object's stack_id names holds
    // its allocation site. A run with millions of stacks may give one stack several ids.
    [VIRTUAL_FRAMES] = {"frames", "(id INTEGER, parent_id INTEGER, site_id INTEGER)", false},
    [VIRTUAL_STACK_SUMS] = {"stack_sums", "(stack_id INTEGER, phase TEXT, objects INTEGER, bytes INTEGER)", true},
};

// What each stack allocated. A stack may have several rows, which add up.
const Relation stack_totals_view = {"stack_totals", "SELECT stack_id, phase, objects, bytes FROM stack_sums", false};
const Relation unfinished_stack_totals_view = {"stack_totals",
    "SELECT stack_id, phase, count(*) AS objects, sum(size) AS bytes "
    "FROM objects o CROSS JOIN contexts c ON c.id = o.context_id GROUP BY stack_id, phase", false};
// clang-format on
