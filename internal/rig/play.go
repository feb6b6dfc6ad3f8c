package rig

import "schai.ru/schai-host/internal/play"

// What the rig shares with the self-test is described in package play. A test needs to import only the rig.

//nolint:revive // described in package play
type (
	Args     = play.Args
	Case     = play.Case
	Client   = play.Client
	Element  = play.Element
	Frame    = play.Frame
	Page     = play.Page
	Snapshot = play.Snapshot
	Web      = play.Web
)

// The usual two sites, and the bound on every wait.
const (
	Site      = play.Site
	OtherSite = play.OtherSite
	Timeout   = play.Timeout
)

// The functions of the same names in package play.
var (
	Eventually = play.Eventually
	NewClient  = play.NewClient
	NewWeb     = play.NewWeb
	Scaled     = play.Scaled
	Start      = play.Start
	within     = play.Within
)
