#!/usr/bin/env bash
"$TENURE_BUILD/tests/vm/host/seeds_tool" image >"$1/image"
