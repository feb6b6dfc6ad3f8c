package page

// The functions that hand over a file which a document shows, or which its script has made.
var (
	// OpenFile starts to fetch an address of the document's own origin.
	OpenFile = Declare[string, OpenedFile]("openFile")
	// ReadFile returns the next part of that file in base64, or nothing at its end. With true it gives the rest up.
	ReadFile = Declare[bool, string]("readFile")
)

// OpenedFile is the result of [OpenFile].
type OpenedFile struct {
	Found bool   `json:"found"`
	Type  string `json:"type"`
}
