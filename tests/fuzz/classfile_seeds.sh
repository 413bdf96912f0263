#!/usr/bin/env bash
# classfile_seeds.sh FOLDER: the classes of the class file tests, and those that they assemble.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

classes=$(classes_of tests/java/classfile)
cp "$classes"/*.class "$1"
for program in TypeRules Subroutines; do
    "${hotspot[@]}" -Dseeds="$1" -cp "$classes:/usr/share/java/asm.jar" "$program" >/dev/null
done
"$jdk/bin/jimage" extract --dir "$scratch" \
    --include 'regex:/java.base/(java/lang/(Deprecated|constant/ClassDesc)|java/util/(.*Striped64.Cell|Map.Entry)).class' \
    "$jdk/lib/modules"
find "$scratch" -name '*.class' -exec cp {} "$1" \;
