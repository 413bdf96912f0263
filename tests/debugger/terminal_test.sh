#!/usr/bin/env bash
# java: 17 21 25
# shellcheck disable=SC2016,SC2119 # the names of nested classes; options are optional
# The debugger's commands, on each release's class library.
# shellcheck source=tests/debugger/debugger.sh
source "$(dirname "$0")/debugger.sh"

test_every_move_and_its_reverse() {
    record Subject
    local deposit
    deposit=$(place Subject 'history.add("deposit")')
    debug <<END
break $deposit if amount == 30 && owner.equals("Ada")
continue
where
finish
reverse-step
reverse-next
reverse-finish
step
next
delete
watch Account.balance
continue
continue
reverse-continue
delete 2
catch IllegalStateException
break Teller.serve
continue
continue
threads
where
thread main
up
print total
reverse-continue
reverse-continue
goto end
continue
goto output:Old & Young
goto method:Subject.square
print n
END
    assert_in_order "$stdout" "Breakpoint 1 (" "#0 Subject\$Account.deposit($deposit)" 'history.add("deposit");' \
        '#1 Subject.main(' 'ada.deposit(10 * i)' 'return balance;' 'deposits++;' 'ada.deposit(10 * i)' \
        'long before = balance;' 'balance = before + amount;' \
        'balance: 30 -> 60' 'balance: 60 -> 100' 'balance: 30 -> 60' \
        'Catchpoint 3 (' 'throws java.lang.IllegalStateException#' 'Breakpoint 4 (thread "teller"' \
        '"main" waits to be notified on Subject$Counter#' 'holds Subject$Counter#' 'total = 7000017' \
        'Catchpoint 3 (' 'No earlier stop' 'Old & Young: Ada has 145' 'The program has ended, with status 0' \
        'error: the run ends here' 'System.out.println(BANK' 'int product = n * n;' 'n = 3'
    assert_equal "$(grep -c '^Old & Young' "$stdout")" 1
}

test_values_calls_and_their_past() {
    record --light Shelf
    debug <<END
break $(place Shelf '"filled"')
continue
locals
print pair.toString()
print map.get("a").size() * 2 + target[2]
print String.valueOf(change()) + change() + (char) 33
print changed > 0 ? list.get(99) : pair instanceof Pair
print list.get(99)
print spin()
print System.out.printf("x")
print new
print changed = 1
last-write visits.value
last-write target[1]
last-write target[1]
last-write target[1]
origin map
break Box.weigh
delete 1
continue
print load - tare
continue
END
    assert_in_order "$stdout" 'list = [1, "two", null, LARGE, 2.0, '"'c']" 'map = {"a"=[2, 3], "b"=[1]}' 'set = [5, 4]' \
        'deque = [1, 2, 3]' 'concurrent = {1="one"}' 'text = "tab\t\u001b[2J \"é世🌍\""' '{left = "l", right = 1}' \
        'pair.toString() = "Pair[left=l, right=1]"' 'target[2] = 10' '(char) 33 = "12!"' 'instanceof Pair = true' \
        'error: get throws java.lang.IndexOutOfBoundsException' 'error: the call takes too long' \
        'error: java.io.PrintStream has no method printf' 'error: there is no variable' 'the past cannot be changed' \
        '// counts' 'System.arraycopy(Native Method)' '// copies' '[1]: 0 -> 9' '// stores' \
        'error: nothing has been stored' 'new java.util.TreeMap#' 'new TreeMap<>' 'filled' 'load - tare = 5' \
        'The program has ended'
    assert_matches "$stdout" '^6$'
}

if ((release >= 21)); then
    test_a_virtual_thread_shows_its_frames_and_steps_across_a_park() {
        record Parked
        debug <<END
break Parked.release
continue
thread waiter
print held
delete
next
reverse-next
END
        assert_in_order "$stdout" '"waiter" is parked' '// parks' 'held = "kept"' '(thread "waiter"' '// goes on' '// parks'
    }
fi

run_tests
