#!/usr/bin/env bash
# java: 17 21 25
# shellcheck source=tests/heap/lib.sh
source "$(dirname "$0")/lib.sh"

test_sizes_follow_the_flags() {
    like_hotspot Capacities
    like_hotspot -Xms5m -Xmx20m Capacities
    like_hotspot -Xms8m -Xmx20m -Xmn10m Capacities
    like_hotspot -Xms33m -Xmx33m -XX:SurvivorRatio=6 -XX:NewRatio=3 Capacities
    like_hotspot -Xmx100m -XX:NewSize=7m -XX:MaxNewSize=50m Capacities
}

test_generations_grow_and_then_shrink_in_steps() {
    like_hotspot -Xms24m -Xmx300m -XX:MarkSweepDeadRatio=0 Capacities 8192
}

test_objects_are_promoted_by_age() {
    like_hotspot -Xms120m -Xmx120m -Xmn40m -XX:MaxTenuringThreshold=3 Ageing 1 0 0 0 0
    like_hotspot -Xms120m -Xmx120m -Xmn40m -XX:MaxTenuringThreshold=0 Ageing 1 0
}

test_crowded_survivors_lower_the_threshold() {
    like_hotspot -Xms120m -Xmx120m -Xmn40m Ageing 1 1 1 0 0
    like_hotspot -Xms120m -Xmx120m -Xmn40m -XX:TargetSurvivorRatio=90 Ageing 1 1 1 0 0
}

test_what_overflows_a_survivor_space_is_promoted() { like_hotspot -Xms120m -Xmx120m -Xmn40m Ageing 8 0 0; }

test_large_objects_are_born_old() {
    like_hotspot -Xms80m -Xmx80m -Xmn20m Birthplace 12000000 17000000
    like_hotspot -Xms80m -Xmx80m -Xmn20m -XX:PretenureSizeThreshold=1k Birthplace 50000 5000000
    like_hotspot -Xms80m -Xmx80m -Xmn20m -XX:PretenureSizeThreshold=4k -XX:-UseTLAB Birthplace 4088 4096
}

test_a_scavenge_before_a_full_collection_ages_objects() {
    like_hotspot MarkAfterGc
    ((release < 25)) || return 0
    on_tenure -XX:+ScavengeBeforeFullGC MarkAfterGc
    assert_stdout "0x01 0x09"
}

test_a_heap_fills_by_the_collections_that_hotspot_runs() {
    like_hotspot -Xms24m -Xmx192m -XX:MarkSweepDeadRatio=0 Fill
}

test_a_failed_promotion_is_recorded_with_its_full_collection() {
    ((release < 25)) || return 0
    succeeds "$tenure" record -o run.trace -Xmx20m -Xmn10m -XX:+VerifyHeap -cp "$classes" Churn
    assert_query run.trace "SELECT group_concat(kind, ' ') FROM gcs" "minor full minor full"
    assert_query run.trace "SELECT count(*) FROM objects WHERE length = 100000 AND collected_gc IS NOT NULL" 0
    assert_query run.trace "SELECT eden > 0 AND s0 + s1 > 0 FROM occupancy WHERE gc_id = 3 AND moment = 'after_gc'" 1
}

test_free_list_keeps_addresses_and_reuses_holes_until_fragmentation_bites() {
    succeeds "$tenure" record -o run.trace --old-gen free-list -Xms24m -Xmx24m -Xmn4m -XX:+VerifyHeap \
        -XX:PretenureSizeThreshold=128k -XX:-UseTLAB -cp "$classes" Holes
    assert_stdout "stayed true, holes reused true, stayed true, stayed for a large array false"
    assert_query run.trace "SELECT max(old_free_blocks) > 60 FROM occupancy" 1
    assert_query run.trace "SELECT old_free_blocks FROM occupancy WHERE moment = 'exit'" 1
}

test_compaction_moves_old_objects() {
    on_tenure -Xms24m -Xmx24m -Xmn4m Holes
    assert_matches "$stdout" '^stayed false'
}

test_explicit_collections_can_be_disabled() {
    on_tenure -verbose:gc -XX:+DisableExplicitGC MarkAfterGc
    assert_lacks "$stdout" Pause
}

test_a_young_collection_keeps_all_that_a_finalizer_needs() {
    like_hotspot -Xmx64m -Xmn16m Watched finalizer
    assert_contains "$stdout" 'full collections: 0'
}

test_a_peak_can_be_reset() { like_hotspot -Xmx64m Watched peak; }

test_the_class_space_runs_out() {
    on_tenure -XX:CompressedClassSpaceSize=2m Watched classes
    assert_stdout 'Compressed class space'
}

run_tests
