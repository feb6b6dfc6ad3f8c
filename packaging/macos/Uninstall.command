#!/bin/sh
exec sh "$(dirname "$0")/files/run.sh" uninstall
