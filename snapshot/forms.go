package snapshot

// A form that lacks some fields would pass for a shorter form. So it is listed whole, or is marked where it is cut.

import (
	"cmp"
	"slices"
)

type formKey struct {
	doc    *document
	number int
}

// formNumber turns a document's number for a form into one that holds for the whole page.
func (r *redactor) formNumber(doc *document, number int) int {
	if number == 0 {
		return 0
	}
	key := formKey{doc, number}
	if !slices.Contains(r.forms, key) {
		r.forms = append(r.forms, key)
	}
	return slices.Index(r.forms, key) + 1
}

// advanceCutForm lets the fields of the first form that the budget would cut go before the other elements of their
// rank, if they leave a quarter of the budget to those.
func (c *content) advanceCutForm() {
	fitting := c.elementsThatFit()
	sizes, cut := map[int]int{}, map[int]bool{}
	for i, e := range c.Elements {
		sizes[e.Form]++
		cut[e.Form] = i >= fitting
	}
	first := slices.IndexFunc(c.Elements[:fitting], func(e control) bool {
		return e.Form != 0 && cut[e.Form] && e.Rank < rankMenu && sizes[e.Form] <= c.Budget.Elements*3/4
	})
	if first < 0 {
		return
	}
	form, best := c.Elements[first].Form, c.Elements[first].Rank
	start := slices.IndexFunc(c.Elements, func(e control) bool { return e.Rank == best })
	c.advance(start, func(e control) bool { return e.Form == form })
}

// formCuts tells, by their Order, the shown fields that have missing ones just before them, and just after.
type formCuts struct{ before, after map[int]bool }

// formCuts finds where the forms are cut if so many elements are shown. A field that an earlier reply has shown is not
// missing.
func (c *content) formCuts(shown int) formCuts {
	cuts := formCuts{map[int]bool{}, map[int]bool{}}
	if c.Sought != "" {
		return cuts
	}
	var fields []int
	for i, e := range c.Elements {
		if e.Form != 0 && (i < shown || e.News != repeated) {
			fields = append(fields, i)
		}
	}
	slices.SortFunc(fields, func(a, b int) int { return cmp.Compare(c.Elements[a].Order, c.Elements[b].Order) })
	lastShown, startsCut := map[int]int{}, map[int]bool{} // by form
	for _, i := range fields {
		e := c.Elements[i]
		last, hasBegun := lastShown[e.Form]
		switch {
		case i < shown:
			cuts.before[e.Order], cuts.after[e.Order] = !hasBegun && startsCut[e.Form], e.Cut
			lastShown[e.Form] = e.Order
		case hasBegun:
			cuts.after[last] = true
		default:
			startsCut[e.Form] = true
		}
	}
	return cuts
}

func (c *content) cutMark() string {
	return c.Lang.F("… (здесь не показаны поля формы)", "… (fields of the form are not shown here)")
}
