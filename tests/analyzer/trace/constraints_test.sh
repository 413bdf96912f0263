#!/usr/bin/env bash
# Whatever constraint a virtual table uses to skip rows, a query gives the rows that the exported plain table gives.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)
trace=$scratch/run.trace plain=$scratch/plain.db
succeeds "$tenure" record -o "$trace" -Xmx32m -Xmn1m -cp "$classes" Shop
succeeds "$analyze" export "$trace" --format sqlite -o "$plain"

# In a form, @ is the column, A and B are values that occur in it, and K is the column that the rows are summed by.
any_forms=(
    '@ = A' 'A = @' '@ IS A' '@ IS NULL' '@ = NULL' '@ IN (A, B, A, NULL)' '@ IN ()' '@ NOT IN (A, B)' '@ = A OR @ = B'
    '@ = A AND @ = B' '@ IN (A, B) AND @ IN (B)' '@ = (SELECT A)' '@ IN (SELECT A UNION SELECT B)' '@ = CAST(A AS BLOB)'
    '@ = CAST(A AS TEXT)' '@ IN (SELECT CAST(A AS TEXT))' '@ IN (SELECT CAST(A AS BLOB))' '(@, K > 0) IN (SELECT A, 1)'
    '@ > A' '@ <= A' '@ BETWEEN A AND B'
)
number_forms=(
    '@ >= A' '@ < A' '@ = A + 0.0' '@ = A + 0.5' '@ > A - 0.5' '@ < A + 0.5' '@ IN (A + 0.0, B + 0.5, 0, -1)' "@ = ' A '"
    "@ <= 'A'" "@ < 'text'" "@ > 'text'" "@ < x'00'" '@ > -1.5' '@ <= -0.5' '@ = 0' '@ < 1e30' '@ > -1e30' '@ > NULL'
    '@ <= 9223372036854775807' '@ > 9223372036854775807' '(@, K) > (A, 0)' '(@, K) <= (A, 99999)' "@ = 'Ae0' COLLATE nocase"
)
text_forms=(
    '@ = upper(A)' '@ = upper(A) COLLATE nocase' '@ COLLATE nocase = upper(A)' '@ COLLATE nocase IN (upper(A), B)'
    '@ IN (upper(A) COLLATE nocase)' '@ IN (SELECT upper(A) COLLATE nocase)' "@ IN (SELECT (A || '  ') COLLATE rtrim)"
    '@ IN (SELECT upper(A))' '(@, K > 0) IN (SELECT upper(A) COLLATE nocase, 1)' '@ IN (SELECT name FROM loose)'
    '@ = (SELECT name FROM loose)' '@ IN (1, 2.5, A)' '@ LIKE upper(A)' '@ GLOB A'
)
# The table, K, and the columns that it narrows by.
tables=(
    'objects id id birth_tick birth_bytes class site_id thread_id context_id'
    'moves object_id object_id gc_id' 'promotions object_id object_id gc_id'
    'lock_events seq seq tick object_id site_id thread_id context_id' 'switches tick tick' 'frames id id'
)

# some_value TABLE COLUMN: sets $value to the SQL for that of a row chosen by $RANDOM
some_value() {
    local share=$RANDOM
    value=$(sqlite3 "$plain" "SELECT quote($2) FROM $1 LIMIT 1 OFFSET (SELECT count(*) * $share / 32768 FROM $1)")
}

# write_queries TABLE K COLUMN...: every form on every column, and some of them in pairs
write_queries() {
    local table=$1 key=$2 column first form forms conditions=() i
    for column in "${@:3}"; do
        some_value "$table" "$column" && first=$value && some_value "$table" "$column"
        forms=("${any_forms[@]}")
        if [[ $column == class ]]; then forms+=("${text_forms[@]}"); else forms+=("${number_forms[@]}"); fi
        mapfile -t -O "${#conditions[@]}" conditions < <(printf '%s\n' "${forms[@]}" |
            sed -E "s/\bA(e0|\b)/{a}\1/g; s/\bB\b/$value/g; s/\{a\}/$first/g; s/\bK\b/$key/g; s/@/$column/g")
    done
    local count=${#conditions[@]}
    for ((i = 0; i < count / 3; i++)); do
        conditions+=("(${conditions[RANDOM % count]}) AND (${conditions[RANDOM % count]})")
    done
    for form in "${conditions[@]}"; do
        echo "SELECT '$table: ${form//\'/\`}' query, count(*) n, sum($key) total FROM $table WHERE $form;"
    done
}

test_generated_queries_agree_with_the_plain_tables() {
    local table
    RANDOM=${SEED:-1}
    {
        echo "CREATE TEMP TABLE loose (name TEXT COLLATE nocase); INSERT INTO loose VALUES ('BYTE[]');"
        # shellcheck disable=SC2086 # its words are the arguments
        for table in "${tables[@]}"; do write_queries $table; done
    } >queries.sql
    sqlite3 -bail -csv -header "$plain" <queries.sql | tr -d '"\r' >expected
    succeeds "$analyze" sql "$trace" --format csv <queries.sql
    tr -d '"' <"$stdout" >actual
    assert_same expected actual
    (($(grep -c ',[1-9][0-9]*,[0-9]*$' expected) > 400)) || fail 'few of the queries have rows'
}

test_a_subquery_brings_its_collation() {
    assert_query "$trace" "SELECT count(*) FROM objects WHERE class IN (SELECT 'SHOP\$ORDER' COLLATE nocase)" 1000
}

run_tests
