# shellcheck shell=bash
# Shared by the scripts in this directory: finds the checkout and a JDK, and builds when sources have changed.

home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$home/.local/tools
# The command prefix with which run_module starts java
command_prefix=(env)

is_jdk_25() {
    [[ -x $1/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."]' "$1/release"
}

find_jdk() {
    local candidate path_jdk
    path_jdk=$(dirname "$(dirname "$(readlink -f "$(command -v javac || echo /)")")")
    for candidate in "${JAVA_HOME:-}" "$path_jdk" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        {,"$HOME"}/Library/Java/JavaVirtualMachines/*/Contents/Home "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/*; do
        if is_jdk_25 "$candidate"; then
            export JAVA_HOME=$candidate
            return
        fi
    done
    echo "Trino needs JDK 25, and none was found. Install one from https://adoptium.net, or with" >&2
    echo "'sdk install java 25-tem' or 'brew install --cask temurin@25'. If you have one, set JAVA_HOME to it." >&2
    exit 1
}

run_maven() {
    (cd "$home" && ./mvnw --batch-mode --no-transfer-progress "$@")
}

# Usage: run_module MODULE[,REQUIRED_MODULE...] MAIN_CLASS [ARGUMENT...]
run_module() {
    local modules=$1 module=${1%%,*} main=$2
    shift 2
    local build_marker=$home/$module/target/$main.built
    if [[ ! -f $build_marker || -n $(find "$home"/pom.xml "$home"/*/pom.xml "$home"/*/src/main -newer "$build_marker" -print -quit) ]]; then
        echo "Building. The first time, this downloads Trino and takes a few minutes." >&2
        local log
        log=$(mktemp)
        run_maven package -Dmaven.test.skip -pl "$modules" -am 2>&1 | tee "$log" |
            sed -n 's/^\[INFO\] Building \([a-z-]*\) .*\(\[.*\]\)$/  \2 \1/p' >&2 || { tail -n 40 "$log" >&2; exit 1; }
        rm "$log"
        touch "$build_marker"
    fi
    exec "${command_prefix[@]}" "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
        -Dretention.home="$home" -cp "$home/$module/target/classes:$(<"$home/$module/target/classpath")" "$main" "$@"
}

# Usage: fetch_artifact ARTIFACT [OUTPUT_DIRECTORY]
fetch_artifact() {
    run_maven --quiet --non-recursive dependency:copy -Dair.check.skip-dependency=false -Dartifact="$1" -DoutputDirectory="${2:-$tools}"
}

fetch_presto() {
    if [[ ! -f $tools/presto-0.296.classpath ]]; then
        echo "Fetching PrestoDB 0.284 and 0.296, and Java 17, once: about 2 GB. This needs micromamba." >&2
        [[ -d $tools/presto ]] || micromamba create --yes --quiet --prefix "$tools/presto" --channel conda-forge --no-deps presto-server=0.284
        micromamba create --yes --quiet --prefix "$tools/java-17" --channel conda-forge openjdk=17
        local artifact_id
        # the ASM that replaces that of Presto 0.284, which cannot read Java 17 class files
        for artifact_id in asm asm-analysis asm-tree asm-util; do
            fetch_artifact "org.ow2.asm:$artifact_id:9.7.1" "$tools/asm"
        done
        run_maven --quiet --file retention-server/presto/pom.xml dependency:build-classpath \
            -DincludeScope=runtime -Dmdep.outputFile="$tools/presto-0.296.classpath"
    fi
}

# Presto listens on every interface, so it runs in a network namespace that has only loopback
# shellcheck disable=SC2016,SC2034
loopback_namespace=(unshare --map-root-user --net bash -c 'ip link set lo up && exec "$@"' -)
