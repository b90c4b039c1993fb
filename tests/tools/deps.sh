#!/bin/sh
# Installs what the goals named need and this machine lacks. With no goal, that is all for `make test`.
set -eu

CC=${CC:-cc}
missing=

command_from() { command -v "$1" >/dev/null || missing="$missing $2"; }
header_from() { echo "#include <$1>" | $CC -E - >/dev/null 2>&1 || missing="$missing $2"; }
library_from() { pkg-config --exists "$1" 2>/dev/null || missing="$missing $2"; }
file_from() { [ -e "$1" ] || missing="$missing $2"; }

command_from "${CC%% *}" gcc
command_from ar binutils
command_from pkg-config pkg-config
header_from stdio.h libc6-dev
header_from term.h libncurses-dev
library_from lua5.4 liblua5.4-dev
library_from expat libexpat1-dev
library_from jansson libjansson-dev
library_from zlib zlib1g-dev
library_from libzstd libzstd-dev

case " ${*:-test} " in *' test '* | *' ci '*)
    header_from cmocka.h libcmocka-dev
    command_from tmux tmux
    command_from mandoc mandoc
    command_from parallel parallel
    command_from asciinema asciinema
    command_from jq jq
    command_from xmllint libxml2-utils
    command_from zsh zsh
    command_from bash bash
    ;;
esac
case " $* " in *' ci '* | *' fuzz '*)
    command_from clang clang
    file_from "$(clang -print-resource-dir 2>/dev/null)/include/sanitizer" libclang-rt-dev
    ;;
esac
case " $* " in *' ci '* | *' lint '*)
    command_from clang-format clang-format
    command_from clang-tidy clang-tidy
    command_from shellcheck shellcheck
    header_from cmocka.h libcmocka-dev
    ;;
esac
case " $* " in *' bench '*)
    command_from cmatrix cmatrix
    command_from tmux tmux
    ;;
esac
case " $* " in *' ci '*)
    command_from git git
    command_from qemu-aarch64 qemu-user
    command_from aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu
    file_from /usr/aarch64-linux-gnu/include/stdio.h libc6-dev-arm64-cross
    ;;
esac

[ -n "$missing" ] || exit 0
if ! command -v apt-get >/dev/null; then
    echo "Please install your system's equivalents of these Debian packages:$missing" >&2
    echo "(ncurses is ncurses-devel on Fedora, and ncurses on Arch, Gentoo and Homebrew.)" >&2
    exit 1
fi
as_root=
if [ "$(id -u)" != 0 ]; then
    as_root=sudo
    command -v sudo >/dev/null || { echo "There is no sudo. As root, run: apt-get install$missing" >&2; exit 1; }
fi
echo "Installing:$missing"
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
