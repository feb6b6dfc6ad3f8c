package snapshot

// Page is what a tool answers with.
type Page struct {
	Snapshot Snapshot `json:"snapshot"`
	// View is the snapshot and the notes as text for a model.
	View  string   `json:"view"`
	Notes []string `json:"notes,omitempty"`
	// Table is set if the reply shows rows that the host keeps, in place of a page.
	Table *Table `json:"table,omitempty"`
	// Tab is the number of the attached tab that was read. It is left out for the errand's own.
	Tab int `json:"tab,omitempty"`
	// Status is [Inventory.Status]. The notes tell of one that is an error.
	Status int `json:"-"`
}

// Snapshot is the part of an inventory that fits a budget.
type Snapshot struct {
	URL       string    `json:"url"`
	Title     string    `json:"title"`
	Text      string    `json:"text"`
	Headings  []string  `json:"headings"`
	Selection string    `json:"selection,omitempty"`
	Elements  []Element `json:"elements"`
	More      *More     `json:"more,omitempty"`
	Settled   bool      `json:"settled"`
}

// More says about how much was left out, and the offset with which to read on.
type More struct {
	Characters int `json:"characters"`
	Elements   int `json:"elements"`
	Offset     int `json:"offset"`
}

// Element is a control that a person could use. A nil state does not apply to it.
type Element struct {
	Ref     string   `json:"ref"`
	Role    string   `json:"role"`
	Name    string   `json:"name"`
	Value   string   `json:"value,omitempty"`
	Options []string `json:"options,omitempty"`
	// MoreOptions counts the options that did not fit.
	MoreOptions int    `json:"more_options,omitempty"`
	Href        string `json:"href,omitempty"`
	// Context is the row or card that tells apart elements of the same name.
	Context string `json:"context,omitempty"`
	// Input is the kind of a field that its role does not tell: "file", "date", "time" and the like, or "text" for a
	// list that can be typed into.
	Input string `json:"input,omitempty"`
	// Asks is the kind of question that using it would raise.
	Asks string `json:"asks,omitempty"`
	// Sort is "ascending" or "descending" on the header of the column by which a table is sorted.
	Sort string `json:"sort,omitempty"`
	// Colour is a plain word in the session's language, for a control that nothing else tells from its neighbours.
	Colour   string `json:"colour,omitempty"`
	Checked  *bool  `json:"checked,omitempty"`
	Mixed    bool   `json:"mixed,omitempty"`
	Pressed  *bool  `json:"pressed,omitempty"`
	Expanded *bool  `json:"expanded,omitempty"`
	Selected *bool  `json:"selected,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
	Readonly bool   `json:"readonly,omitempty"`
	Required bool   `json:"required,omitempty"`
	Invalid  bool   `json:"invalid,omitempty"`
	Redacted bool   `json:"redacted,omitempty"`
	Filled   *bool  `json:"filled,omitempty"`
	// Current marks the present page of a pager or a menu, or the present step or date.
	Current   bool `json:"current,omitempty"`
	Multiline bool `json:"multiline,omitempty"`
	// OnHover tells that it shows only while the pointer is over its row. A click brings the pointer there.
	OnHover   bool `json:"on_hover,omitempty"`
	Draggable bool `json:"draggable,omitempty"`
	Droppable bool `json:"droppable,omitempty"`
}
