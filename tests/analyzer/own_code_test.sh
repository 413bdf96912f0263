#!/usr/bin/env bash
# Whose line gets the blame, and the filters that follow stacks and places: --mine, --under, --from and --to.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

build() {
    mkdir -p "$scratch/source" && cd "$scratch/source" || return
    cat >Codec.java <<'END'
package lib;
public class Codec {
    public static Object decode(int size) { return new Frame().fill(size); }
    public static Object decodeTwice() { decode(8); return decode(8); }
    static class Frame { Object fill(int size) { return new long[size]; } }
}
END
    cat >Main.java <<'END'
package app;
public class Main {
    static Object[] kept = new Object[3000];
    static void warmUp() { for (int i = 0; i < 1000; i++) lib.Codec.decode(100); }
    static void serve() { for (int i = 0; i < 3000; i++) kept[i] = lib.Codec.decode(100); }
    static void audit() { for (int i = 0; i < 50; i++) lib.Codec.decodeTwice(); }
    public static void main(String[] args) throws Exception {
        warmUp();
        Thread.sleep(2000);
        serve();
        audit();
    }
}
END
    javac -d all Codec.java Main.java && jar cf lib.jar -C all lib && jar cfe fat.jar app.Main -C all . &&
        mkdir own && cp -r all/app own
}
(build)
built=$scratch/source trace=$scratch/app.trace
succeeds "$tenure" record -o "$trace" --clock virtual -Xmx32m -Xmn1m -cp "$built/own:$built/lib.jar" app.Main

# arrays [OPTION]...: the count of long[] for each site
arrays() {
    "$analyze" sites "$trace" --class 'long[]' --format csv "$@" >sites.csv 2>/dev/null
    sqlite3 :memory: '.import --csv sites.csv s' \
        "SELECT group_concat(site || '=' || objects, ' ') FROM (SELECT * FROM s WHERE line <> '' ORDER BY site)"
}

test_the_nearest_own_line_is_blamed_and_the_library_did_the_work() {
    assert_equal "$(arrays)" 'app.Main.audit:6=100 app.Main.serve:5=3000 app.Main.warmUp:4=1000'
    assert_contains sites.csv "app.Main.serve:5,lib.Codec\$Frame.fill"
    assert_equal "$(arrays --method fill)" "$(arrays)"
    assert_query "$trace" "SELECT method, count(*) FROM objects o JOIN sites s ON s.id = own_site(stack_id)
        WHERE o.class = 'long[]' AND size = 80 AND program GROUP BY 1" app.Main.audit,100
}

test_a_library_in_the_main_jar_is_not_own() {
    local expected trace=$trace
    expected=$(arrays)
    trace=fat.trace
    succeeds "$tenure" record -o "$trace" --clock virtual -jar "$built/fat.jar"
    assert_equal "$(arrays)" "$expected"
}

test_mine_replaces_the_default() {
    assert_equal "$(arrays --mine lib)" "lib.Codec\$Frame.fill:5=4100"
    assert_equal "$(arrays --mine 'app.*')" "$(arrays)"
    assert_equal "$(arrays --mine Frame --mine Main)" "lib.Codec\$Frame.fill:5=4100"
    run "$analyze" sites "$trace" --mine com.absent
    assert_status 2
    assert_contains "$stderr" '--mine matches no class'
}

test_mine_splits_what_the_recording_kept_together() {
    local trace=folder.trace
    succeeds "$tenure" record -o "$trace" --clock virtual -Xmx32m -Xmn1m -cp "$built/all" app.Main
    assert_equal "$(arrays)" "lib.Codec\$Frame.fill:5=4100"
    assert_equal "$(arrays --mine app)" 'app.Main.audit:6=100 app.Main.serve:5=3000 app.Main.warmUp:4=1000'
    succeeds "$analyze" export "$trace" --format folded --mine app --method audit --class 'long[]' -o -
    assert_equal "$(awk '{ sum += $NF } END { print sum }' "$stdout")" 8000
}

test_under_keeps_all_that_a_method_called() {
    assert_equal "$(arrays --under decodeTwice)" 'app.Main.audit:6=100'
    assert_equal "$(arrays --under Main.serve)" 'app.Main.serve:5=3000'
    assert_equal "$(arrays --under decodeTwice --mine lib)" "lib.Codec\$Frame.fill:5=100"
    succeeds "$analyze" export "$trace" --format folded --under Main.warmUp -o -
    assert_contains "$stdout" "app.Main.main:8;app.Main.warmUp:4;lib.Codec.decode:3;lib.Codec\$Frame.fill:5;long[] 816000"
    assert_lacks "$stdout" serve
}

test_from_and_to_cut_the_run_at_a_place() {
    assert_equal "$(arrays --from method:Main.serve)" 'app.Main.audit:6=100 app.Main.serve:5=3000'
    assert_equal "$(arrays --from method:serve --to method:audit)" 'app.Main.serve:5=3000'
    assert_equal "$(arrays --from time:2s)" 'app.Main.audit:6=100 app.Main.serve:5=3000'
    assert_equal "$(arrays --to time:1500ms)" 'app.Main.warmUp:4=1000'
    local tick
    tick=$(query "$trace" 'SELECT tick FROM gcs WHERE id = 2')
    assert_equal "$(arrays --from gc:2)" "$(arrays --ticks "$tick..")"
    assert_equal "$(arrays --to "tick:$tick")" "$(arrays --ticks "..$tick")"
}

test_a_place_that_the_run_lacks_is_refused() {
    local place
    for place in gc:999 method:absent time:3 tick:-1 soon; do
        run "$analyze" sites "$trace" --from "$place"
        assert_status 2
        assert_contains "$stderr" "$place"
    done
    run "$analyze" sites "$trace" --from gc:2 --to gc:1
    assert_contains "$stderr" 'ends before it begins'
}

test_totals_that_are_counted_again_are_the_recorders() {
    local report
    for report in sites lifetimes escape promotions; do
        "$analyze" "$report" "$trace" --all --format json | tail -n +3 >totals.json
        "$analyze" "$report" "$trace" --all --format json --to tick:99999999999 | tail -n +3 >events.json
        assert_same totals.json events.json
    done
}

run_tests
