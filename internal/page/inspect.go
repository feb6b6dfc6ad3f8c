package page

import "schai.ru/schai-host/internal/secret"

// The functions that tell what an element is and what it holds.
var (
	// Inspect tells what an action needs to know of its elements before it touches them.
	Inspect = Declare[InspectParams, Inspection]("inspect")
	// ReadContents returns what each control holds now, or nil for one that has gone.
	ReadContents = Declare[ReadContentsParams, []*Content]("readContents")
	// FindFocus finds the element that has the focus, or the frame that it is in.
	FindFocus = DeclareLook[None, Focused]("findFocus")
	// ReadText returns the text of the field with that id, or with 0 all that the document shows.
	ReadText = Declare[int, string]("readText")
	// MarkPassage finds a passage of the text that [ReadText] gave last, and returns the element around it.
	MarkPassage = Declare[Passage, Node]("markPassage")
	// HoldsDraft reports whether the person has typed something that leaving the page would lose.
	HoldsDraft = Declare[None, bool]("holdsDraft")
	// ReadVersion tells whether the document has changed since it was last read whole.
	ReadVersion = Declare[None, Version]("readVersion")
)

// Node names an element together with its document, so that it cannot name a twin in the next one.
type Node struct {
	Document string `json:"document"`
	ID       int    `json:"id"`
}

// InspectParams are the argument of [Inspect].
type InspectParams struct {
	Nodes []Node `json:"nodes"`
	// Exact is false once the call's own input may have changed the words around the elements.
	Exact bool `json:"exact"`
}

// Inspection describes the elements that were asked about. The document's fields come too, so that its secrets are
// known before an action can make one show elsewhere.
type Inspection struct {
	Key     string  `json:"key"`
	Origin  string  `json:"origin"`
	Fields  []Field `json:"fields"`
	Targets []Facts `json:"targets"`
}

// Field is what tells whether a field holds a secret.
type Field struct {
	secret.Field
	// Key stays with the field's element.
	Key int `json:"key"`
}

// Kind is how a value gets into an element. It is empty for one that takes none.
type Kind string

// The kinds of field.
const (
	TextKind     Kind = "text"     // an input or a textarea
	RichKind     Kind = "rich"     // an editor
	CodeKind     Kind = "code"     // an editor of code, which may draw its lines itself
	SuggestKind  Kind = "suggest"  // an input with a list of suggestions
	SectionsKind Kind = "sections" // a date that is edited by day, month and year
	PickerKind   Kind = "picker"   // a native date, time, range or colour
	SelectKind   Kind = "select"   // a native list
	ListKind     Kind = "list"     // a custom list
	ToggleKind   Kind = "toggle"
	SliderKind   Kind = "slider"
	FileKind     Kind = "file"
)

// Facts describe one element.
type Facts struct {
	Content
	// Obstacle is why it cannot be used just now, if it cannot.
	Obstacle Outcome `json:"obstacle"`
	Kind     Kind    `json:"kind"`
	// Type is an input's type, or else the element's tag.
	Type string `json:"type"`
	// Destination is where a click would take the tab, if the markup says.
	Destination string `json:"destination"`
	// OpensTab tells that it is a link to a new tab.
	OpensTab bool `json:"opensTab"`
	Radio    bool `json:"radio"`
	ReadOnly bool `json:"readOnly"`
	// Drawn tells that it takes the keys for an editor that draws its lines itself.
	Drawn     bool `json:"drawn"`
	Multiple  bool `json:"multiple"`
	MaxLength int  `json:"maxLength"`
	// Hints are its placeholder, description and label.
	Hints string `json:"hints"`
	// DrawnToggle tells that it has no kind, but is drawn as a switch, or it or an icon like it looks on.
	DrawnToggle bool `json:"drawnToggle"`
	// NoAutofill tells that the browser's suggestions are switched off, as they are where a page has its own.
	NoAutofill bool `json:"noAutofill"`
	// Searches tells that it is a search box, so its suggestions are only that.
	Searches bool     `json:"searches"`
	Partner  *Partner `json:"partner"`
	Min      string   `json:"min"`
	Max      string   `json:"max"`
	// Options are those of a native list that can be chosen.
	Options []string `json:"options"`
	// Sections has the largest value of each part of a date.
	Sections []int `json:"sections"`
	// Field is its index in [Inspection.Fields].
	Field *int `json:"field"`
}

// Partner is the other end of an element's range.
type Partner struct {
	ID int `json:"id"`
	// First tells that the partner is the range's start.
	First bool `json:"first"`
}

// Content is what a control holds.
type Content struct {
	Value string `json:"value"`
	// Chosen are the selected options of a native list.
	Chosen   []string `json:"chosen"`
	Checked  bool     `json:"checked"`
	Expanded bool     `json:"expanded"`
	// Mixed tells that a checkbox is neither ticked nor clear.
	Mixed bool `json:"mixed"`
	// Spoken is a slider's value in words.
	Spoken string `json:"spoken"`
	// Echoed tells that something which has opened over the page repeats a plain field's text.
	Echoed bool `json:"echoed"`
	// Redrawn tells that the page has put a twin in the field's place while it was typed in.
	Redrawn bool `json:"redrawn"`
	// Pieces are those of a custom list, if they were asked for.
	Pieces []Piece `json:"pieces"`
}

// Texts lists what a custom list shows, with or without what is only typed into it.
func (c Content) Texts(typedToo bool) (texts []string) {
	for _, p := range c.Pieces {
		if typedToo || !p.Typed {
			texts = append(texts, p.Text)
		}
	}
	return texts
}

// Piece is a part of what a custom list shows as its value.
type Piece struct {
	Text string `json:"text"`
	// Look is the same for pieces that are drawn alike.
	Look string `json:"look"`
	// Chip tells that it is drawn as a tag, and Remover is the id of its cross.
	Chip    bool `json:"chip"`
	Remover int  `json:"remover"`
	// Typed text is not yet a choice.
	Typed bool `json:"typed"`
}

// ReadContentsParams are the argument of [ReadContents].
type ReadContentsParams struct {
	Nodes []ContentQuery `json:"nodes"`
	// ListensToKeys gives the page's own scripts a turn first: a framework may undo an input.
	ListensToKeys bool `json:"listensToKeys"`
}

// ContentQuery asks for a control's [Content], with its pieces or without.
type ContentQuery struct {
	Node
	Pieces bool `json:"pieces"`
}

// Focused is the element that has the focus.
type Focused struct {
	Node
	Name string `json:"name"`
	// Inner is set instead if the focus is in that embedded frame.
	Inner string `json:"inner"`
}

// Passage is a run of a text, in UTF-16 units. An empty one stands for the text's end.
type Passage struct {
	From    int  `json:"from"`
	To      int  `json:"to"`
	Selects bool `json:"selects"`
}

// Version is the key of a document, and whether it is as it was at its last whole reading.
type Version struct {
	Key       string `json:"key"`
	Unchanged bool   `json:"unchanged"`
}
