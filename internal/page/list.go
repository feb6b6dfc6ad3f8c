package page

// ScrollList moves the list that was read last, and reports whether it moved. Package snapshot finds and reads lists.
var ScrollList = Declare[ListWay, bool]("scrollList")

// ListWay is where a list is scrolled to.
type ListWay string

// The ways.
const (
	ListTop    ListWay = "top"
	ListBelow  ListWay = "below"  // to the first row that has not been read
	ListBeside ListWay = "beside" // to the top of the next columns
	ListEnd    ListWay = "end"    // where a page may load more
)
