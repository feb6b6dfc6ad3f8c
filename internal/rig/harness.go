package rig

import (
	"time"

	"schai.ru/schai-host/internal/harness"
)

// What the rig shares with the self-test is described in package harness. A test needs to import only the rig.

//nolint:revive // described in package harness
type (
	Args     = harness.Args
	Client   = harness.Client
	Element  = harness.Element
	Frame    = harness.Frame
	Page     = harness.Page
	Snapshot = harness.Snapshot
	Web      = harness.Web
)

// The usual two sites, and the bound on every wait.
const (
	Site      = harness.Site
	OtherSite = harness.OtherSite
	Timeout   = harness.Timeout
)

// The functions of the same names in package harness.
var (
	Eventually = harness.Eventually
	NewClient  = harness.NewClient
	NewWeb     = harness.NewWeb
	Scaled     = harness.Scaled[time.Duration]
	Start      = harness.Start
	within     = harness.Within
)
