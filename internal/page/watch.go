package page

// The functions that wait for a document. Times are in milliseconds.
var (
	// StartWatch starts noting what changes. With true it allows for the pause that pages make after a keystroke.
	StartWatch = Declare[bool, None]("startWatch")
	// EndWatch stops that.
	EndWatch = Declare[None, None]("endWatch")
	// AwaitRest returns when the document can change no more, or at the limit.
	AwaitRest = Declare[RestParams, Rest]("awaitRest")
	// AwaitChange returns when the document changes, or at the limit that it is given.
	AwaitChange = Declare[int64, None]("awaitChange")
	// NextFrame returns when the next frame has been drawn.
	NextFrame = Declare[None, None]("nextFrame")
)

// RestParams are the argument of [AwaitRest].
type RestParams struct {
	Limit int64 `json:"limit"`
	// Framed tells that other frames took part, whose messages may be on their way.
	Framed bool `json:"framed"`
}

// Rest is the result of [AwaitRest].
type Rest struct {
	// Quiet tells that the document came to rest in time, and Reacted that anything happened in it at all.
	Quiet   bool `json:"quiet"`
	Reacted bool `json:"reacted"`
	// Still is how long its text has not changed.
	Still float64 `json:"still"`
	// Refused is an address outside http and https that the page was kept from going to.
	Refused string `json:"refused"`
	// Downloading tells that a link has asked for a file.
	Downloading bool `json:"downloading"`
	// Passed is what the notices said that have come and gone.
	Passed []string `json:"passed"`
	// Awaited names what it waited for, in our own words.
	Awaited []string `json:"awaited"`
}
