# shellcheck shell=bash
# What the scripts here share. LIFE64 names a binary to measure instead of a new release build.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C # for the decimal point

here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

if [ -z "${LIFE64:-}" ]; then
    cargo build --quiet --release --manifest-path "$root/Cargo.toml"
    LIFE64=$root/target/release/life64
fi

# Makes $scratch/NAME.prg from the script's NAME.s. Needs cl65 (Debian: cc65).
assemble() { # NAME
    cl65 -t c64 -c -o "$scratch/$1.o" "$here/$1.s"
    cl65 -t c64 -C c64-asm.cfg -u __EXEHDR__ -o "$scratch/$1.prg" "$scratch/$1.o"
}

# Prints the seconds of the fastest of several runs.
fastest() { # wall|processor ROUNDS COMMAND...
    local TIMEFORMAT='%3R' round
    [ "$1" = processor ] && TIMEFORMAT='%3U %3S'
    for ((round = 0; round < $2; round++)); do
        { time "${@:3}" >/dev/null 2>&3; } 3>&2 2>&1 || { echo "failed: ${*:3}" >&2 && exit 1; }
    done | awk '{ t = $1 + $2; if (NR == 1 || t < least) least = t } END { print least }'
}

# Prints the number that a BASIC listing shows before the word DONE.
result_of() { # LISTING [LIFE64 OPTIONS]
    "$LIFE64" "$@" --headless --steps 'WaitText("done", 400000), PrintScreen' |
        sed -n 's/^ \([0-9.]*\) DONE$/\1/p' | grep .
}

# Prints the cycle, from power-on, of each instruction that the steps run at one of the addresses.
arrivals() { # HEX[|HEX...] STEPS [LIFE64 OPTIONS]
    "$LIFE64" "${@:3}" --headless --steps "$2" --trace /dev/stdout |
        grep -E "^ *[0-9]+  ($1) " | awk '{ print $1 }'
}

# Reads arrivals, and prints the mean and the longest of the last COUNT intervals between them.
laps() { # COUNT
    tail -n $(($1 + 1)) | awk '
        NR == 1 { first = $1 }
        NR > 1 && $1 - last > longest { longest = $1 - last }
        { last = $1 }
        END { if (NR < 2) exit 1; printf "%.0f %d\n", (last - first) / (NR - 1), longest }'
}

repeat() { # COUNT TEXT
    local count
    for ((count = 0; count < $1; count++)); do printf '%s' "$2"; done
}
