# shellcheck shell=bash disable=SC2034
# Where the project, its build and the JDK are, and how the Java test programs are compiled.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "$root" && realpath -m "${TENURE_BUILD:-build}")
supported_releases='17 21 25'
release=${TENURE_RELEASE:-17} # of the JDK that this test runs on
class_root=$(cd "$root" && realpath -m "${TENURE_CLASSES:-$build/classes}/$release")
tenure=$build/bin/tenure
analyze=$build/bin/tenure-analyze
jdk=$("$root/scripts/find-jdk" "$release") || exit 2
# The JVM whose behaviour Tenure matches, with Math giving StrictMath's results as it does in Tenure.
hotspot=("$jdk/bin/java" -Xint -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-UseLibmIntrinsic)

export TENURE_ROOT=$root TENURE_BUILD=$build JAVA_HOME=$jdk LC_ALL=C.UTF-8 TZ=UTC
# A sanitizer's finding must not pass for a status that a test expects.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
unset CLASSPATH JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS TENURE_OPTIONS

# header KEY FILE...: the values of the files' "// KEY: value" lines, and of those like "// KEY 21 25: value" that
# name this release
header() { sed -nE "s|^// $1(( [0-9]+)* $release( [0-9]+)*)?: *||p" "${@:2}"; }

# releases_of FILE: the releases that a test runs on. Unless it says, they are all for Java, and the first for the rest.
releases_of() {
    local usual=$supported_releases
    [[ $1 == *.java ]] || usual=${usual%% *}
    sed -nE 's,^(//|#) java: *,,p' "$1" | grep . || echo "$usual"
}

# sources_of FOLDER: its Java files, but for those whose "// java:" line leaves out this release
sources_of() { grep -LP "^// java:(?!.*\b$release\b)" "$1"/*.java || true; }

# jars_of FILE...: ":path" for each jar that the files name
jars_of() {
    local jar
    for jar in $(header jars "$@"); do printf ':/usr/share/java/%s' "$jar"; done
}

# classes_of FOLDER: compiles the folder's Java files together, if one changed, and prints where the classes are.
# Each NAME_library.c there becomes libNAME.so beside them. A relative FOLDER starts at the project's root.
classes_of() {
    local folder=${1#"$root/"}
    local out=$class_root/$folder sources
    mapfile -t sources < <(sources_of "$root/$folder")
    mkdir -p "$(dirname "$out")"
    (
        flock 9
        local stamp options libraries library
        mapfile -t libraries < <(compgen -G "$root/$folder/*_library.c")
        stamp=$(cat "$jdk/release" "${sources[@]}" "${libraries[@]}" | cksum)
        [[ -f $out.stamp && $(<"$out.stamp") == "$stamp" ]] && exit
        read -ra options <<<"$(header javac "${sources[@]}" | sort -u | tr '\n' ' ')"
        rm -rf "$out" "$out.stamp"
        mkdir "$out"
        for library in "${libraries[@]}"; do
            cc -shared -fPIC -pthread -I"$root" -I"$jdk/include" -I"$jdk/include/linux" "$library" \
                -o "$out/lib$(basename "$library" _library.c).so" >&2 || exit
        done
        "$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -g -nowarn -Xlint:-removal -proc:none \
            -XDignore.symbol.file -XDsuppressNotes "${options[@]}" -d "$out" -cp "$out$(jars_of "${sources[@]}")" \
            "${sources[@]}" >&2 && echo "$stamp" >"$out.stamp"
    ) 9>"$out.lock" || kill $$ # or the tests would each wait for a program that never starts
    echo "$out"
}
