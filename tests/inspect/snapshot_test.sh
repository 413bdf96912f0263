#!/usr/bin/env bash
# Snapshots: when they are taken, what they hold, and what `heap` says of them.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$scratch/classes trace=$scratch/library.trace full=$scratch/full.snapshot
"$jdk/bin/javac" -g -d "$classes" "$root"/tests/inspect/programs/{Library,Tangle}.java
succeeds "$tenure" record -o "$trace" -Xmn1m -cp "$classes" Library
succeeds "$tenure" replay "$trace" --stop-at 'output:shelves are' --snapshot "$full"
books="FROM heap_objects WHERE class = 'Library\$Book'"

# book SERIAL: its id
book() { query "$full" "SELECT object_id FROM heap_fields WHERE field = 'serial' AND value = $1"; }

# snapshot_of ARGUMENT...: records that command line, and takes the default snapshot
snapshot_of() {
    run "$tenure" record -o run.trace -cp "$classes" "$@"
    succeeds "$tenure" replay run.trace --snapshot run.snapshot
}

# assert_consistent SNAPSHOT TRACE: its references close up, its sizes add up, and its ids are those of the trace
assert_consistent() {
    assert_query "$1" "SELECT
        (SELECT count(*) FROM heap_references WHERE to_id NOT IN (SELECT id FROM heap_objects)),
        (SELECT count(*) FROM heap_objects h WHERE iif(parent_id IS NULL, id NOT IN (SELECT object_id FROM heap_roots),
            NOT EXISTS (SELECT 1 FROM heap_references WHERE from_id = h.parent_id AND to_id = h.id))) AS astray,
        (SELECT sum(size) - sum(retained) FILTER (WHERE dominator_id IS NULL) FROM heap_objects),
        (SELECT sum(size) - (SELECT bytes FROM heap_moment) FROM heap_objects)" 0,0,0,0
    query "$1" 'SELECT id, class, size, site_id FROM heap_objects' | sort >held
    query "$2" 'SELECT id, class, size, site_id FROM objects' | sort >allocated
    (($(wc -l <held) > 5000))
    assert_equal "$(comm -23 held allocated | head -n 3)" ''
}

test_ids_and_sites_are_those_of_the_trace() {
    assert_consistent "$full" "$trace"
    assert_equal "$(stat -c %a "$full")" 600
    assert_equal "$(sqlite3 -readonly "$full" "SELECT count(*) $books")" 100
}

test_retained_is_what_is_lost_without_the_object() {
    snapshot_of Tangle
    assert_query run.snapshot "WITH RECURSIVE
        nodes AS MATERIALIZED (SELECT * FROM heap_objects WHERE class = 'Tangle'),
        kept(gone, id) AS (
            SELECT id, object_id FROM nodes, heap_roots WHERE name LIKE 'Tangle.%' AND object_id <> id
            UNION SELECT gone, to_id FROM kept JOIN heap_references ON from_id = id WHERE to_id <> gone),
        lost AS MATERIALIZED (SELECT g.id AS gone, n.id FROM nodes g, nodes n EXCEPT SELECT * FROM kept)
        SELECT count(*) > 60, count(DISTINCT retained) > 10,
            sum(retained <> size * (SELECT count(*) FROM lost WHERE gone = n.id)),
            sum(dominator_id IS NOT (SELECT gone FROM lost JOIN nodes d ON d.id = gone
                                     WHERE lost.id = n.id AND gone <> n.id ORDER BY d.retained)) AS wrong
        FROM nodes n" 1,1,0,0
}

test_the_default_moment_still_has_the_locals_of_main() {
    succeeds "$tenure" replay "$trace" --snapshot end.snapshot
    assert_contains "$stderr" 'next: tenure-analyze heap end.snapshot'
    assert_query end.snapshot "SELECT (SELECT place FROM heap_moment), count(*) $books" end,10
    assert_query end.snapshot "SELECT kind, t.name, retained FROM heap_roots r JOIN heap_objects h ON h.id = object_id
        JOIN threads t ON t.id = thread_id WHERE r.name = 'ledger in Library.main'" local,main,400016
}

test_the_default_moment_waits_for_threads_that_outlive_main() {
    snapshot_of Library serve
    assert_query run.snapshot "SELECT count(*) $books" 11
}

test_the_default_moment_is_the_first_out_of_memory_error() {
    snapshot_of -Xmx8m Library fill
    assert_query run.snapshot "SELECT (SELECT place FROM heap_moment), count(*) > 500 $books" out_of_memory,1
    assert_consistent run.snapshot run.trace
}

test_an_output_stop_is_after_the_write_that_completes_the_text() {
    succeeds "$tenure" replay "$trace" --stop-at 'output:ves are f'
    assert_contains "$stdout" 'shelves are full'
    assert_lacks "$stdout" sold
    assert_contains "$stderr" 'at Library.main(Library.java:37)'
}

test_a_place_that_is_never_reached_leaves_no_file() {
    run "$tenure" replay "$trace" --stop-at output:never --snapshot never.snapshot
    assert_status 1
    assert_contains "$stderr" 'no snapshot was written'
    assert_equal "$(ls -A)" ''
}

test_a_write_that_fails_keeps_the_old_snapshot() {
    cp "$full" old.snapshot
    run bash -c 'ulimit -f 600; exec "$@"' - "$tenure" replay "$trace" --snapshot old.snapshot --force
    assert_status 70
    assert_contains "$stderr" 'old.snapshot: cannot write'
    assert_same "$full" old.snapshot
    assert_equal "$(ls -A)" old.snapshot
}

test_only_a_snapshot_is_replaced_and_only_by_force() {
    cp "$trace" other.trace
    run "$tenure" replay "$trace" --snapshot other.trace --force
    assert_status 1
    assert_same "$trace" other.trace
    cp "$full" 'an old.snapshot'
    run "$tenure" replay "$trace" --snapshot 'an old.snapshot'
    assert_contains "$stderr" 'use --force'
    succeeds "$tenure" replay "$trace" --snapshot 'an old.snapshot' --force
    assert_query 'an old.snapshot' 'SELECT place FROM heap_moment' end
}

test_a_snapshot_and_a_trace_are_not_taken_for_each_other() {
    run "$analyze" summary "$full"
    assert_status 2
    assert_contains "$stderr" 'is a snapshot, and summary reads a trace'
    run "$tenure" replay "$full"
    assert_contains "$stderr" 'it is a snapshot, not a trace'
    run "$analyze" heap "$trace"
    assert_status 2
    assert_contains "$stderr" 'is a trace, and heap reads a snapshot'
}

test_heap_names_holders_duplicates_and_near_empty_collections() {
    succeeds "$analyze" heap "$full"
    assert_matches "$stdout" 'java.util.HashMap +1.0 MiB .* static Library.shelves'
    assert_matches "$stdout" 'long\[\] +391 KiB .* local ledger in Library.main on main'
    assert_matches "$stdout" '^Esperanto +101 +5.5 KiB'
    assert_matches "$stdout" '^java.util.ArrayList +Library.Book.<init>:19 +100 +0 +10,000 +39.1 KiB'
    succeeds "$analyze" heap "$full" --format csv --top 1
    assert_matches "$stdout" '^[0-9]+,java.util.HashMap,[0-9]+,[0-9.]+,static Library.shelves,'
    succeeds "$analyze" heap "$full" --format json --section classes
    assert_contains "$stdout" "{\"class\": \"Library\$Book\", \"objects\": 100, \"bytes\": 4800,"
}

test_a_path_comes_with_fields_stack_and_fate() {
    succeeds "$analyze" heap "$full" --path "$(book 1050)" --format csv
    assert_equal "$(cut -d , -f 2 "$stdout" | tr -d '0-9' | xargs)" 'reference static Library.shelves table [] value'
    succeeds "$analyze" heap "$full" --path "$(book 1050)"
    assert_matches "$stdout" '^fate +dead$'
    assert_matches "$stdout" '^price +2.5$'
    assert_matches "$stdout" '^Library.Item.serial +1$'
    assert_matches "$stdout" '^language .* Esperanto$'
    assert_matches "$stdout" '^Library.main +Library.java +35$'
    run "$analyze" heap "$full" --path 99999999
    assert_status 2
    assert_contains "$stderr" 'no object 99999999 was strongly reachable'
}

test_referrers_are_roots_and_objects() {
    succeeds "$analyze" heap "$full" --format csv \
        --referrers "$(query "$full" "SELECT object_id FROM heap_roots WHERE name = 'Library.shelves'")"
    assert_matches "$stdout" '^,,static Library.shelves,'
    assert_matches "$stdout" '^[0-9]+,java.lang.Class,static shelves,[0-9]+,Library'
}

test_sql_has_the_stack_and_the_fate_of_each_object() {
    assert_query "$full" "SELECT fate, count(*), count(remaining_bytes), stack FROM heap_lives
        WHERE class = 'Library\$Book' GROUP BY fate, stack" "dead,90,90,Library.buy:28 < Library.main:35
live,10,0,Library.buy:28 < Library.main:35"
    succeeds "$analyze" sql "$full" .tables
    assert_contains "$stdout" heap_lives
}

test_values_are_kept_and_stay_text() {
    local array
    array=$(query "$full" "SELECT object_id FROM heap_roots WHERE name = 'Library.values'")
    assert_query "$full" "SELECT group_concat(text, ' ') FROM heap_references JOIN heap_objects ON id = to_id
        WHERE from_id = $array AND field > 0" 'é 0.1 -5000000000 true'
    assert_query "$full" "SELECT value FROM heap_fields WHERE field = 'static opened'" 7
    succeeds "$analyze" heap "$full" --path "$array"
    assert_lacks "$stdout" $'\e'
    succeeds "$analyze" heap "$full" --path "$array" --section fields --format csv
    assert_contains "$stdout" "'=1+1"
}

test_what_is_only_weakly_reachable_is_left_out() {
    snapshot_of Library
    assert_query run.snapshot "SELECT strength, o.class, to_id IN (SELECT id FROM heap_objects) FROM heap_roots
        JOIN heap_referents ON from_id = object_id JOIN objects o ON o.id = to_id WHERE name = 'Library.weak'" \
        "weak,Library\$Item,0"
}

test_a_released_trace_gives_a_snapshot_even_if_it_was_cut_short() {
    local name
    for name in optimized explored killed; do
        gzip -dc "$root/tests/released/format-1/$name.trace.gz" >$name.trace
        succeeds "$tenure" replay $name.trace --snapshot $name.snapshot
        assert_consistent $name.snapshot $name.trace
        succeeds "$analyze" heap $name.snapshot --path "$(query $name.snapshot 'SELECT max(id) FROM heap_objects')"
        assert_contains "$stdout" 'Allocated at'
    done
    assert_query killed.snapshot 'SELECT place FROM heap_moment' cut
}

run_tests
