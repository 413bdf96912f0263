# Turns the samples of `run` into tables. Hello measures start-up, and stays out of the means.
function keep_least(table, key, value) {
    if (!(key in table) || value < table[key]) table[key] = value
}

function ratio(table, program, over, under,    value) {
    value = table[program, over] / table[program, under]
    if (program != "Hello") { logs[over] += log(value); counted[over]++ }
    return value
}

function mean(engine) { return counted[engine] ? exp(logs[engine] / counted[engine]) : 0 }

function print_times(title, table,    i, p) {
    split("", logs); split("", counted)
    printf "\n| %s | `-Xint` s | JIT / `-Xint` | `run` / `-Xint` | `record` / `run` | `replay` / `record` |\n", title
    print "| --- | ---: | ---: | ---: | ---: | ---: |"
    for (i = 1; i <= count; i++) {
        p = programs[i]
        printf "| %s | %.2f | %.2f | %.2f | %.2f | %.2f |\n", p, table[p, "xint"], ratio(table, p, "jit", "xint"),
            ratio(table, p, "run", "xint"), ratio(table, p, "record", "run"), ratio(table, p, "replay", "record")
    }
    printf "| Geometric mean, without Hello | | %.2f | %.2f | %.2f | %.2f |\n",
        mean("jit"), mean("run"), mean("record"), mean("replay")
}

function print_sizes(    i, p) {
    print "\n| Size | Objects | Event bytes per object | Trace MB | Peak MB, `-Xint` | Peak MB, `record` |"
    print "| --- | ---: | ---: | ---: | ---: | ---: |"
    for (i = 1; i <= count; i++) {
        p = programs[i]
        printf "| %s | %d | %.2f | %.1f | %d | %d |\n", p, objects[p], events[p] / objects[p], whole[p] / 1e6,
            peak[p, "xint"] * 1024 / 1e6, peak[p, "record"] * 1024 / 1e6
    }
}

$2 == "size" { programs[++count] = $1; objects[$1] = $3; events[$1] = $4; whole[$1] = $5; next }

{
    keep_least(wall, $1 SUBSEP $2, $3 + 0)
    keep_least(cpu, $1 SUBSEP $2, $4 + $5 > 0 ? $4 + $5 : 0.01) # the resolution of CPU time
    keep_least(peak, $1 SUBSEP $2, $6 + 0)
}

END { print_times("Wall time", wall); print_times("CPU time", cpu); print_sizes() }
