package page

// The functions that see into custom lists, calendars and sliders. One that takes an int takes the field's id.
var (
	// ReadMenu returns what a list shows now.
	ReadMenu = DeclareLook[int, Menu]("readMenu")
	// ReadCalendar returns the calendar that a field has opened.
	ReadCalendar = DeclareLook[CalendarParams, Calendar]("readCalendar")
	// FindCalendarButton returns the id of the button beside a field that opens its calendar, or 0.
	FindCalendarButton = Declare[int, int]("findCalendarButton")
	// FindZoomStep returns the id of the next thing to click on the way to a distant month, or 0.
	FindZoomStep = Declare[ZoomParams, int]("findZoomStep")
	// FindBlankSpot finds a point at which a click only closes what a field has opened, or returns nil.
	FindBlankSpot = Declare[int, *Spot]("findBlankSpot")
	// HasGainedLine reports whether the input has given the page a line that is just the words of a list's option.
	HasGainedLine = Declare[OptionParams, bool]("hasGainedLine")
	// MeasureTrack measures a slider.
	MeasureTrack = Declare[int, Track]("measureTrack")
)

// Menu is the options of a custom list.
type Menu struct {
	Options []Option `json:"options"`
	Open    bool     `json:"open"`
	// Floats tells that it lies over the page, and Busy that it is still loading.
	Floats   bool `json:"floats"`
	Busy     bool `json:"busy"`
	Multiple bool `json:"multiple"`
	// Overhung tells that something floats just under the list or above it, which may be its options.
	Overhung bool `json:"overhung"`
	// Search is the id of the field in which it is searched, and Confirmer of its OK button.
	Search    int `json:"search"`
	Confirmer int `json:"confirmer"`
}

// OptionParams are a list, and the text of one of its options.
type OptionParams struct {
	ID     int    `json:"id"`
	Option string `json:"option"`
}

// Option is an item of a [Menu] that can be chosen.
type Option struct {
	ID          int    `json:"id"`
	Name        string `json:"name"`
	Destination string `json:"destination"`
	// Marked tells that it is chosen, and Creates that it offers to add what was typed.
	Marked  bool `json:"marked"`
	Creates bool `json:"creates"`
}

// CalendarParams are a field, and the day that is wanted. January is 1.
type CalendarParams struct {
	ID    int `json:"id"`
	Year  int `json:"year"`
	Month int `json:"month"`
	Day   int `json:"day"`
}

// Calendar is the result of [ReadCalendar].
type Calendar struct {
	Open bool `json:"open"`
	// Year and Month are the first that it shows, or 0 if they cannot be read.
	Year  int `json:"year"`
	Month int `json:"month"`
	// Day is the wanted one, if its month is shown.
	Day    *Day    `json:"day"`
	Arrows []Arrow `json:"arrows"`
	// FirstDay is the id of a day, by which the box that scrolls is found.
	FirstDay int `json:"firstDay"`
	// The ids of its box, of its field for the year, and of its OK button.
	Popup     int `json:"popup"`
	Years     int `json:"years"`
	Confirmer int `json:"confirmer"`
}

// Day is a cell of a [Calendar].
type Day struct {
	ID int `json:"id"`
	// Marked tells that it is the one day that is chosen.
	Marked   bool `json:"marked"`
	Disabled bool `json:"disabled"`
}

// Arrow turns a calendar's pages by so many months, as far as its looks tell.
type Arrow struct {
	ID     int `json:"id"`
	Months int `json:"months"`
}

// ZoomParams are a calendar's popup, and the month that is wanted.
type ZoomParams struct {
	ID    int `json:"id"`
	Year  int `json:"year"`
	Month int `json:"month"`
}

// Spot is a point in an element, in percent across and down.
type Spot struct {
	ID int       `json:"id"`
	At []float64 `json:"at"`
}

// Track is how many pixels the pointer goes from a slider's least value to its greatest.
type Track struct {
	Across float64 `json:"across"`
	Down   float64 `json:"down"`
	// Whole tells that the element is the track itself, and not its thumb.
	Whole bool `json:"whole"`
}
