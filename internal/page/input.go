package page

// The functions that ready a field for input, and tell whether input arrived. Between the look and the input a gate
// stands in the document, and swallows any event that would land on something else.
var (
	// Focus gives an element the focus as Tab would, and raises the gate for keys.
	Focus = Declare[FocusParams, FocusState]("focusOn")
	// Blur takes the focus from the element of that id.
	Blur = Declare[int, None]("leave")
	// HasKeys reports whether a key would arrive in this document, and not in a frame within it or beside it.
	HasKeys = Declare[None, bool]("hasKeys")

	// Paste offers text to the focused editor without touching the clipboard, and reports whether it was taken.
	Paste = Declare[string, bool]("paste")
	// Copy asks a code editor, all of whose text is selected, what it would copy.
	Copy = Declare[None, string]("copy")
	// InsertLines puts text in at the caret of the focused text area at once, and reports whether it could.
	InsertLines = Declare[string, bool]("insertLines")
	// SetNative sets a native list, date or range, and reports whether the element was still there.
	SetNative = Declare[SetNativeParams, bool]("setNative")

	// AwaitReceipt answers at the moment when the next input arrives, with whether it reached its element.
	AwaitReceipt = Declare[None, bool]("awaitReceipt")
	// FinishInput lowers the gate, and tells what became of a click or a key.
	FinishInput = Declare[None, Landing]("finishInput")
	// FinishTyping lowers the gate, and reads the field back.
	FinishTyping = Declare[FinishTypingParams, Typed]("finishTyping")
	// LowerGate lowers it in a document around the element's own.
	LowerGate = Declare[None, None]("lowerGate")
)

// The functions that keep the person's own keys from what the agent has focused.
var (
	// AnnounceKeys names the keys that the agent sends next. Any other key is the person's.
	AnnounceKeys = Declare[[]string, None]("announceKeys")
	// ClaimFocus says that the document's focus is the agent's doing. A click and [Focus] say so by themselves.
	ClaimFocus = Declare[None, None]("claimFocus")
	// AwaitPersonsKey answers true at the person's next key, and false when it is called again.
	AwaitPersonsKey = Declare[None, bool]("awaitPersonsKey")
)

// FocusParams are the argument of [Focus].
type FocusParams struct {
	ID        int  `json:"id"`
	SelectAll bool `json:"selectAll"`
	// ListensToKeys gives the page's own scripts a turn: a mask puts in its prefix.
	ListensToKeys bool `json:"listensToKeys"`
	// Unsent keeps Enter from sending the form.
	Unsent bool `json:"unsent"`
}

// FocusState is the result of [Focus].
type FocusState struct {
	Focused bool `json:"focused"`
	Empty   bool `json:"empty"`
}

// SetNativeParams are the argument of [SetNative].
type SetNativeParams struct {
	ID    int    `json:"id"`
	Value string `json:"value"`
	// Options are indexes into [Facts.Options].
	Options []int `json:"options"`
}

// Verdict is what became of an input.
type Verdict string

// The verdicts.
const (
	Hit       Verdict = "hit"
	Missed    Verdict = "missed" // it came to something else, and was swallowed
	PressLost Verdict = "lost"   // the element got the press, but was redrawn or moved before the release
	Unseen    Verdict = ""
)

// Landing is the result of [FinishInput].
type Landing struct {
	Verdict Verdict `json:"verdict"`
	// Invalid names a field for whose sake the browser refused to send a form, and Why is the browser's reason.
	Invalid *string `json:"invalid"`
	Why     string  `json:"why"`
	// NoMenu tells that the browser's own context menu was due, and was kept shut.
	NoMenu bool `json:"noMenu"`
}

// FinishTypingParams are the argument of [FinishTyping].
type FinishTypingParams struct {
	Node          Node `json:"node"`
	ListensToKeys bool `json:"listensToKeys"`
}

// Typed is the result of [FinishTyping].
type Typed struct {
	// Missed tells that the gate swallowed some keys.
	Missed bool `json:"missed"`
	// Holds is nil if the field has gone.
	Holds *Content `json:"holds"`
}
