#!/bin/sh
# Tries the two ways in which people without a checkout get the host: an archive from dist/, and go install.
set -eu
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

echo "== go install, from the module zip of the last commit"
module=$(go list -m)
version=v0.0.1
served=$work/proxy/$module/@v
mkdir -p "$served"
git archive --format=zip --prefix="$module@$version/" -o "$served/$version.zip" HEAD
git show HEAD:go.mod >"$served/$version.mod"
echo "{\"Version\": \"$version\"}" >"$served/$version.info"
echo "$version" >"$served/list"
# The made-up version must not get into the real module cache, which serves the libraries as a second proxy.
go mod download
libraries=$(go env GOMODCACHE)/cache/download
GOPROXY="file://$work/proxy,file://$libraries" GOSUMDB=off GOMODCACHE="$work/cache" GOBIN="$work/bin" CGO_ENABLED=0 \
	go install -trimpath -modcacherw "$module/cmd/schai-host@$version"
"$work/bin/schai-host" version | grep -F "schai-host ${version#v} "

echo "== the archive, unpacked far from the checkout"
home="$work/Анна Петрова"
mkdir -p "$home/Загрузки"
tar -C "$home/Загрузки" --strip-components=1 -xzf dist/schai-host-*-"$(go env GOOS)-$(go env GOARCH)".tar.gz
cd "$home"
as_newcomer() { env -i PATH="$PATH" HOME="$home" "$@"; }
as_newcomer Загрузки/schai-host demo >demo.txt || { cat demo.txt && exit 1; }
tail -n 3 demo.txt
as_newcomer SCHAI_HOST_HOME=installed Загрузки/schai-host install --user-data-dir browser
# The installation must not depend on the download.
rm -r Загрузки
as_newcomer SCHAI_HOST_HOME=installed installed/bin/schai-host doctor --user-data-dir browser
as_newcomer SCHAI_HOST_HOME=installed installed/bin/schai-host uninstall
test ! -e installed
test ! -e browser
echo "== both work"
