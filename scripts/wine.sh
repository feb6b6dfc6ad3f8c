#!/bin/sh
# Runs the Windows binary under Wine, in a prefix of its own: install, doctor, a conversation over stdio,
# an upgrade while the host runs, and uninstall; then the installer, and the Go tests that only Windows has.
set -eu
cd "$(dirname "$0")/.."

release=0e1f384 # the commit of the last release, whose installation must upgrade
work=$(mktemp -d)
export WINEPREFIX="$work/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'wineserver -k || true; wineserver -w; rm -rf "$work"' EXIT # only this prefix's server

fail() {
	printf 'FAIL: %s\n' "$*" >&2
	exit 1
}

# expect STATUS TEXT COMMAND...: the command exits with that status, having printed that text.
expect() {
	status=$1 text=$2
	shift 2
	printf '== %s\n' "$*"
	got=0
	wine "$@" </dev/null >"$work/out" 2>&1 || got=$?
	cat "$work/out"
	[ "$got" = "$status" ] || fail "exit status $got, not $status"
	[ -z "$text" ] || grep -qF -- "$text" "$work/out" || fail "it did not say: $text"
}

# frame JSON: one message of under 256 bytes, after its length.
frame() {
	printf "\\$(printf %s "$1" | wc -c | xargs printf %03o)\\000\\000\\000%s" "$1"
}

await() {
	for _ in $(seq 300); do
		grep -aqF -- "$1" "$work/frames" && return
		sleep 0.2
	done
	fail "the host did not say $1, but: $(tr -d '\000-\037' <"$work/frames")"
}

for_windows() { CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go "$@"; }

build() { for_windows build -trimpath -ldflags="-s -w -X main.version=$1" -o "$download" ./cmd/schai-host; }

# setup PROGRAM: a silent run. An uninstaller hands over to a copy of itself, so all of Wine is waited for.
setup() {
	printf '== %s /S\n' "$1"
	wine "$1" /S </dev/null || fail "exit status $?"
	wineserver -w
}

download="$work/Мои загрузки/schai-host.exe"
build 1.0.0
wine wineboot --init >/dev/null 2>&1
system32=$WINEPREFIX/drive_c/windows/system32
if [ ! -e "$system32/bcryptprimitives.dll" ]; then
	x86_64-w64-mingw32-gcc -shared -o "$system32/bcryptprimitives.dll" scripts/wine-prng.c -ladvapi32
fi

local_data=$WINEPREFIX/drive_c/users/$(id -un)/AppData/Local
mkdir -p "$local_data/Yandex/YandexBrowser/User Data"
key='HKCU\Software\Yandex\YandexBrowser\NativeMessagingHosts\ru.schai.host'

expect 1 'the registry has no' "$download" --lang en doctor
expect 0 'AppData\Local\schai-host\bin\schai-host.exe' "$download" --lang en install --dry-run
[ ! -e "$local_data/schai-host" ] || fail "the dry run wrote something"

export SCHAI_HOST_HOME='C:\Анна Петрова\schai-host'
home="$WINEPREFIX/drive_c/Анна Петрова/schai-host"
expect 0 'Установлено для: Yandex' "$download" --lang ru install
expect 0 'schai-host\ru.schai.host.json' reg query "$key" /ve
expect 0 'Already installed' "$download" --lang en install
expect 0 'Анна Петрова\schai-host\bin\schai-host.exe answers hello, version 1.0.0' "$download" --lang en doctor

echo "== a conversation with the installed host, started as a browser starts it"
mkfifo "$work/stdin"
wine "$home/bin/schai-host.exe" chrome-extension://id/ --parent-window=0 <"$work/stdin" >"$work/frames" &
host=$!
exec 3>"$work/stdin"
frame '{"id":1,"method":"hello","params":{"lang":"ru"}}' >&3
await '"protocol":1'
# The lengths 10 and 26 are a line feed and Ctrl-Z, which a stream in text mode would spoil.
frame '{"id":222}' >&3
frame '{"id":333,"method":"stop"}' >&3
await '{"id":333,"result":{}}'
frame '{"id":4,"method":"control","params":{"enabled":false}}' >&3
frame '{"id":5,"method":"page_click","params":{"ref":"e1"}}' >&3
await '{"id":5,"error":{"code":"control_off"'

build 1.0.1
expect 0 'Upgraded' "$download" --lang en install 3>&-
expect 0 'answers hello, version 1.0.1' "$download" --lang en doctor 3>&-
frame '{"id":"Привет","method":"stop"}' >&3
exec 3>&-
wait "$host" || fail "the host's exit status was $?"
frame '{"id":"Привет","result":{}}' >"$work/last"
tail -c "$(wc -c <"$work/last")" "$work/frames" | cmp - "$work/last" ||
	fail "the last frame is not as it should be, byte for byte"

expect 0 'it was moved to' "$home/bin/schai-host.exe" --lang en uninstall
[ ! -e "$home" ] || fail "uninstall left $(find "$home")"
expect 1 '' reg query 'HKCU\Software\Yandex'

unset SCHAI_HOST_HOME
home=$local_data/schai-host
entry='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\schai-host'
installer="$work/Мои загрузки/schai-setup.exe"
scripts/windows-installer.sh 1.0.1 amd64 "$download" "$installer"

installed() {
	expect 0 'AppData\Local\schai-host\ru.schai.host.json' reg query "$key" /ve
	expect 0 '1.0.1' reg query "$entry" /v DisplayVersion
	expect 0 'schai-host\uninstall.exe" /S' reg query "$entry" /v QuietUninstallString
	expect 0 'answers hello, version 1.0.1' "$home/bin/schai-host.exe" --lang en doctor
	expect 1 '' reg query "HKLM${entry#HKCU}"
}

removed() {
	[ ! -e "$home" ] || fail "the uninstaller left $(find "$home")"
	expect 1 '' reg query "$entry"
	expect 1 '' reg query 'HKCU\Software\Yandex'
}

echo "== the installer, on a clean system"
setup "$installer"
installed
setup "$home/uninstall.exe"
removed

echo "== the installer, over the last release"
git archive --prefix=release/ -o "$work/release.tar" "$release" ||
	fail "this clone lacks commit $release: git fetch --unshallow"
tar -C "$work" -xf "$work/release.tar"
(cd "$work/release" && build 0.9.0)
settings=${local_data%/Local}/Roaming/schai-host/settings.toml
mkdir -p "${settings%/*}"
printf 'closed = ["mail.example.com"]\r\n[model]\r\nbase_url = "http://localhost:11434/v1"\r\nname = "qwen3"\r\n' |
	tee "$work/settings" >"$settings"
expect 0 'Installed for Yandex' "$download" --lang en install
expect 0 'answers hello, version 0.9.0' "$download" --lang en doctor
setup "$installer"
installed
expect 0 'the model is qwen3' "$home/bin/schai-host.exe" --lang en doctor
expect 1 'deny' "$home/bin/schai-host.exe" --lang en policy check mail.example.com
setup "$home/uninstall.exe"
removed
cmp "$settings" "$work/settings" || fail "the settings were not kept"

echo "== the tests that only Windows has"
for_windows test -exec wine -tags wine -ldflags=-checklinkname=0 -count=1 \
	-run 'HandlesAreInherited|EdgeIsLookedFor|WindowsSocks' ./internal/route/chrome ./internal/model

echo "== all holds under $(wine --version 2>/dev/null)"
