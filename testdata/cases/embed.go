// Package cases holds the cases that `schai-host doctor --self-test` carries with it.
package cases

import "embed"

// SelfTest is three whole groups, and the cases of what Electron does in a way of its own.
//
//go:embed core guard consent acting/beforeunload acting/confirm-dialog acting/new-tab
var SelfTest embed.FS
