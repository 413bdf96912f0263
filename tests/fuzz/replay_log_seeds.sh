#!/usr/bin/env bash
"$TENURE_BUILD/tests/vm/host/seeds_tool" log >"$1/log"
