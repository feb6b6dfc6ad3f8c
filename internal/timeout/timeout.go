// Package timeout states how long the host waits for each thing in the browser. What a page's script waits for
// by itself is QUIET, in internal/page/js/act/rest.js.
package timeout

import "time"

// Answers.
const (
	Call    = 34 * time.Second       // a whole tool, with a margin under the 35 s that the protocol promises.
	Page    = 10 * time.Second       // for a page's answer: a script or a dialog may be holding it.
	Leave   = 3 * time.Second        // for the answer of a page that is to be left anyway.
	Frame   = 3 * time.Second        // for an embedded frame to load or to answer, before the page is read without it.
	Walk    = 25 * time.Second       // for reading the whole of a very large page.
	Panel   = 10 * time.Second       // for the panel's answer to a question that needs nothing from the page.
	Probe   = 500 * time.Millisecond // for a tab to say whether it is in front. A sleeping tab never says.
	Lookup  = 2 * time.Second        // for a name's addresses.
	Receipt = time.Second            // for the last word of a document that has gone
	Finish  = time.Second            // for keys that belong together to be pressed, after Stop.
	Flush   = 200 * time.Millisecond // for the last commands to reach the browser.
)

// Files.
const (
	File   = 20 * time.Second // for the whole of a file, once the site has begun to answer.
	Viewer = 10 * time.Second // for the browser's PDF viewer to load.
	Parse  = 28 * time.Second // from the start of a call, for a file's text. A later call may wait again.
)

// Gathering a list.
const (
	Gather    = 22 * time.Second // from the start of a call, for a last turn of the page to begin.
	Rows      = 3 * time.Second  // for rows that are due, from a page that shows no sign of loading.
	FirstRows = time.Second      // for rows at the end of a list that may have no more.
)

// Elements.
const (
	Actionable = 1500 * time.Millisecond // for an element to be uncovered, shown or enabled.
	Stable     = 4 * time.Second         // for it to stand still. Then it is clicked on the move, behind the gate.
)

// The person's typing.
const (
	TypingPause = 1500 * time.Millisecond // how long after their last key the agent goes on.
	Typing      = 15 * time.Second        // for such a pause, within a call.
)

// Settling.
const (
	Settle          = 4 * time.Second         // for a document to come to rest.
	Redirects       = 12 * time.Second        // how long a chain of documents may renew that.
	Load            = 25 * time.Second        // for a site to start answering.
	NavigationStart = 500 * time.Millisecond  // for a navigation that the page has asked for to start.
	Request         = Settle + time.Second    // past Settle, so that a request which hangs leaves the page unsettled.
	Submission      = 30 * time.Second        // for what an action sends: until then no read is settled.
	Asset           = time.Second             // for a script that does not block a new document, such as a counter.
	Body            = 1500 * time.Millisecond // for a body after its headers: an unread one never "finishes".
	NewTab          = 3 * time.Second         // for an announced tab, or its first load, to show up.
)

// The guard.
const (
	DueLookup   = 6 * time.Second        // for a name's addresses where DNS works. A lost query is resent after 5 s.
	AfterAction = 10 * time.Second       // how long a page's own navigation to the local network is still stopped.
	OwnMove     = 200 * time.Millisecond // how far apart a page's word that it navigates and its request may arrive.
	Effect      = time.Second            // how soon after the person's own click a request is taken for theirs.
	Debounce    = 3 * time.Second        // how soon after the agent's input a request is surely that input's.
	LateInput   = time.Second            // how long the input of an action that was cut short may take to open a tab.
	QuickRead   = 150 * time.Millisecond // how long a call that only reads may last without holding new tabs.
	Release     = 30 * time.Second       // how long an idle debugger stays attached on the relay, by default.
)
