#!/usr/bin/env bash
# Writes one seed to the folder $1: a well-formed chunk of two rows for each stream that a table serves.
set -eu

# chunk STREAM COLUMN...: its ChunkHeader, then each column's two one-byte varints
chunk() {
    local stream=$1 column byte bytes
    shift
    bytes=("$stream" 2 1 1 1 8 1 $((3 * $#)))
    for column; do bytes+=(2 "${column% *}" "${column#* }"); done
    for byte in "${bytes[@]}"; do printf '%b' "\\x$(printf %02x "$byte")"; done
}

{
    chunk 0 '5 5' '5 5' '0 5' '5 5' '5 0' '0 0' '0 0' # first_key 1 names the table `contexts`
    chunk 2 '2 2' '1 2' '0 1'
    chunk 3 '2 2' '2 0' '1 1' '24 67' '0 9'
    chunk 4 '2 2' '1 0' '3 0' '0 29'
    chunk 5 '2 2' '1 1' '68 28'
    chunk 6 '2 6' '1 2' '2 2' '16 24' '1 13'
    chunk 7 '2 2' '0 1' '1 1' '16 24'
    chunk 8 '1 1' '1 2'
} >"$1/streams"
