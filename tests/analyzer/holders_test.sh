#!/usr/bin/env bash
# Censuses name the one holder that leaks, and call nothing else a leak.
# java: 17 25
# shellcheck disable=SC2016 # the names of nested classes
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)

record() { succeeds "$tenure" record --force -o run.trace --seed 0 "${@:2}" -cp "$classes" Holders "$1"; }

# leaks WAY [PATH]: with that method of Holders, the leaks are just the one with this path
leaks() {
    record "$1"
    assert_query run.trace 'SELECT path FROM holder_facts WHERE is_leak' "${2:-}"
}

test_a_field_beside_a_larger_table_and_not_the_fields_of_its_elements() {
    leaks field 'static Holders.SERVER -> Holders$Server.sessions'
    assert_query run.trace 'SELECT objects > 20000 * 5, stored_method FROM holder_facts WHERE is_leak' '1,Holders.lambda$field$0'
}

test_a_list_of_the_programs_own() { leaks ownList 'static Holders.SERVER -> Holders$Server.chain'; }
test_a_local_variable() { leaks local 'local seen in Holders.local'; }
test_after_a_long_start() { leaks late 'static Holders.BY_ID'; }

test_tidied_up_at_the_end() {
    leaks tidied 'static Holders.BY_ID'
    succeeds "$analyze" summary run.trace --section findings --format csv
    assert_contains "$stdout" 'was let go only near the end'
}

test_one_array_that_doubles() { leaks oneArray 'static Holders.LOG'; }
test_a_weak_map_whose_values_hold_their_keys() { leaks valueHoldsKey 'static Holders.WEAK'; }

test_a_map_is_not_counted_while_it_rehashes() {
    record valueHoldsKey
    assert_query run.trace "SELECT count(*) FROM holder_facts WHERE path GLOB 'local * in java.util.*.resize*'" 0
}

test_references_that_are_never_purged() { leaks neverPurged 'static Holders.REFERENCES'; }

test_objects_with_cleaners_are_charged_to_what_keeps_them() { leaks keptWithCleaners 'static Holders.BY_ID'; }

test_a_cleaning_action_that_holds_its_object() {
    record actionHoldsItsObject
    assert_query run.trace "SELECT path GLOB '*CleanerImpl*', objects > 20000 FROM holder_facts WHERE is_leak" 1,1
}

test_a_thread_local_in_a_pool() {
    record threadLocal
    assert_query run.trace "SELECT path GLOB 'thread \"pool-1-thread-?\" -> *.threadLocals -> ThreadLocal Holders.LOCAL', instances
        FROM holder_facts WHERE is_leak" 1,2
    succeeds "$analyze" strip run.trace -o stripped.trace
    succeeds "$analyze" summary stripped.trace
    assert_contains "$stdout" 'ThreadLocal Holders.LOCAL'
    assert_lacks "$stdout" pool-1
}

test_elements_of_two_collections_name_both() {
    record twice
    assert_query run.trace "SELECT min(path, also_held_by), max(path, also_held_by) FROM holder_facts
        WHERE is_leak AND also_held_by IS NOT NULL" 'static Holders.ALL,static Holders.BY_ID'
}

test_weak_keys_that_wait_for_a_collection_are_no_leak() { leaks weakKeys; }
test_a_soft_value_is_no_leak() { leaks softValue; }
test_a_bounded_cache_is_no_leak() { leaks bounded; }
test_batches_are_no_leak() { leaks batches; }
test_what_an_earlier_phase_built_is_no_leak() { leaks firstPhase; }

test_what_an_earlier_phase_left_is_listed_in_the_summary() {
    leaks keptFromFirstPhase
    succeeds "$analyze" summary run.trace --section holders --format csv
    assert_matches "$stdout" ',static Holders.BY_ID,Holders.lambda.keptFromFirstPhase'
    record firstPhase
    succeeds "$analyze" summary run.trace --section holders --format csv
    assert_lacks "$stdout" BY_ID
}

test_a_short_burst_of_class_loaders_is_followed_to_the_end_of_main() {
    succeeds "$tenure" record -o run.trace --seed 0 -cp "$classes" 'Holders$Plugins'
    assert_query run.trace 'SELECT path, loaders FROM holder_facts WHERE is_leak' 'local plugins in Holders$Plugins.main,50'
}

test_a_closed_channel_does_not_hold_the_list_of_its_cleaner() {
    record closedChannel --add-exports java.base/jdk.internal.ref=ALL-UNNAMED
    assert_query run.trace "SELECT count(*) > 0, sum(path LIKE 'static Holders.closed%') FROM holder_facts WHERE last_bytes > 1e6" 1,0
}

test_a_finalizers_backlog_is_a_finding_of_its_own() {
    record finalized -Xmn4m
    succeeds "$analyze" summary run.trace --section findings --format csv
    assert_matches "$stdout" '^finalizer_backlog,.*Holders.Finalized objects'
    assert_lacks "$stdout" 'Possible leak'
}

test_a_census_counts_what_the_lifetimes_say_is_reachable() {
    record field
    assert_query run.trace "SELECT abs(c.bytes + c.waiting_bytes - sum(size)) < 20000 FROM objects, censuses c
        WHERE fate = 'live' AND c.id = (SELECT max(id) FROM censuses)" 1
}

test_a_trace_of_format_1_says_what_it_lacks() {
    gzip -dc "$root/tests/released/format-1/memory.trace.gz" >old.trace
    succeeds "$analyze" leaks old.trace
    assert_contains "$stdout" 'has format 1, which lacks holders'
    assert_contains "$stdout" 'Reachable bytes by site'
}

run_tests
