// Package page is the script that runs in each document's isolated world; js/main.js lists what Go may call there.
// The modules in js are bundled into bundle.js, which is committed so that building needs no Node.
// After changing them, run `make generate`.
package page

import _ "embed"

//go:generate node build.js

// Installer is a function that takes a session's token and gives the script's `world`, making it if that session has
// not yet. The browser keeps an isolated world while the debugger is away, and with it the labels.
//
//go:embed bundle.js
var Installer string
