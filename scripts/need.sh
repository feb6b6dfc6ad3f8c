#!/bin/sh
# Makes sure that the named tools are here: need.sh chromium node ...
# A missing one is installed where apt can do that; otherwise this says what to install, and fails.
set -eu

on_path() {
	for program; do
		command -v "$program" >/dev/null 2>&1 && return
	done
	return 1
}

present() {
	case $1 in
	chromium)
		if [ -n "${CHROMIUM:-}" ]; then
			on_path "$CHROMIUM"
		else
			on_path chromium chromium-browser /Applications/Chromium.app/Contents/MacOS/Chromium
		fi
		;;
	# Without apt there is nothing to be done here, and the host itself says which browser to get.
	browser)
		! on_path apt-get ||
			on_path chromium chromium-browser google-chrome microsoft-edge yandex-browser brave-browser
		;;
	node) on_path npm && node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null ;;
	mingw) on_path x86_64-w64-mingw32-gcc ;;
	*) on_path "$1" ;;
	esac
}

packages() {
	case $1 in
	browser) echo chromium ;;
	node) echo nodejs npm ;;
	wine) echo wine wine64 ;;
	mingw) echo gcc-mingw-w64-x86-64-win32 ;;
	makensis) echo nsis ;;
	Xvfb) echo xvfb ;;
	gcc) echo gcc libc6-dev ;;
	*) echo "$1" ;;
	esac
}

advice() {
	case $1 in
	chromium)
		echo "The tests need Chromium or Chrome for Testing${CHROMIUM:+, and CHROMIUM=$CHROMIUM is not a program}.
  Debian: sudo apt install chromium    Fedora: sudo dnf install chromium    macOS: brew install --cask chromium
  Elsewhere: npx @puppeteer/browsers install chrome@stable, then set CHROMIUM to the path that it prints."
		;;
	browser)
		echo "No browser was found. Install Chromium (Debian: sudo apt install chromium)," \
			"or Chrome from https://www.google.com/chrome/."
		;;
	micromamba) echo "micromamba is needed, to install programs from conda-forge: https://mamba.readthedocs.io/." ;;
	node) echo "Node.js 20 or later is needed, with npm. Get it from https://nodejs.org/ (macOS: brew install node)." ;;
	*) echo "Install $1 first. Debian: sudo apt install $(packages "$1")" ;;
	esac
}

apt_get() {
	if [ "$(id -u)" = 0 ]; then
		DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
	else
		sudo DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
	fi
}

install_with_apt() {
	on_path apt-get && { [ "$(id -u)" = 0 ] || on_path sudo; } || return 1
	echo "Installing with apt: $*"
	apt_get update || true # one unreachable source should not stop the others from being used
	# Ubuntu's chromium has no package of its own: it leads to a snap, which can start no native host.
	LC_ALL=C apt-cache policy "$1" | grep -q 'Candidate: [0-9]' || return 1
	apt_get install -y --no-install-recommends "$@" >/dev/null
}

status=0
for tool; do
	present "$tool" && continue
	# A browser that the person named is theirs to mend.
	if [ "$tool" != chromium ] || [ -z "${CHROMIUM:-}" ]; then
		# shellcheck disable=SC2046 # a list of package names
		install_with_apt $(packages "$tool") && present "$tool" && continue
	fi
	advice "$tool" >&2
	status=1
done
exit "$status"
