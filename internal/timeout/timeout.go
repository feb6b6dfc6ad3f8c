// Package timeout states how long the host waits for each thing in the browser. What a page's script waits for
// by itself is QUIET, in internal/page/js/watch.js.
package timeout

import "time"

// Answers.
const (
	// Call bounds a whole tool, with a margin under the 35 s that the protocol promises.
	Call = 34 * time.Second
	// Page is for a page's answer: a script or a dialog may be holding it.
	Page = 10 * time.Second
	// Leave is for the answer of a page that is to be left anyway.
	Leave = 3 * time.Second
	// Frame is for an embedded frame to load or to answer, before the page is read without it.
	Frame = 3 * time.Second
	// Walk is for reading the whole of a very large page.
	Walk = 25 * time.Second
	// Panel is for the panel's answer to a question that needs nothing from the page.
	Panel = 10 * time.Second
	// Probe is for a tab to say whether it is in front. A sleeping tab never says.
	Probe = 500 * time.Millisecond
	// Lookup is for a name's addresses.
	Lookup = 2 * time.Second
	// Flush is for the last commands to reach the browser.
	Flush = 200 * time.Millisecond
)

// Elements.
const (
	// Actionable is for an element to be uncovered, shown or enabled.
	Actionable = 1500 * time.Millisecond
	// Stable is for it to stand still. After that it is clicked on the move, behind the gate.
	Stable = 4 * time.Second
)

// Settling.
const (
	// Settle is for a document to come to rest.
	Settle = 4 * time.Second
	// Redirects is how long a chain of documents may renew that.
	Redirects = 12 * time.Second
	// Load is for a site to start answering.
	Load = 25 * time.Second
	// NavigationStart is for a navigation that the page has asked for to start.
	NavigationStart = 500 * time.Millisecond
	// Request is past Settle, so that a request which hangs leaves the page unsettled.
	Request = Settle + time.Second
	// Asset is for a script that does not block a new document, such as a counter.
	Asset = time.Second
	// Body is for a body after its headers: one that the page never reads never "finishes".
	Body = 1500 * time.Millisecond
	// NewTab is for an announced tab, or its first load, to show up.
	NewTab = 3 * time.Second
)

// The guard.
const (
	// AfterAction is how long a page's own navigation to the local network is still stopped.
	AfterAction = 10 * time.Second
	// OwnMove is how far apart a page's word that it navigates and the request itself may arrive.
	OwnMove = 200 * time.Millisecond
	// LateInput is how long the input of an action that was cut short may take to open a tab.
	LateInput = time.Second
	// QuickRead is how long a call that only reads may last without holding new tabs.
	QuickRead = 150 * time.Millisecond
	// Release is how long an idle debugger stays attached on the relay, unless the settings say.
	Release = 30 * time.Second
)
