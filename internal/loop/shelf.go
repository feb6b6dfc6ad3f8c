package loop

// shelfRoom is how many characters a shelf keeps.
const shelfRoom = 4_000_000

// Shelf keeps whatever the model is shown less of, so that it can ask for it back with page_read. A text's offset is
// below zero, as none of a page is. The zero value is empty.
type Shelf struct {
	texts []string // the one at offset -1 comes first
	size  int
	// dropped counts the oldest texts, which have made room for others.
	dropped int
}

// Keep puts a text at an offset that it has given before or, with 0, at a new one. It returns that offset.
func (s *Shelf) Keep(offset int, text string) int {
	if offset == 0 {
		s.texts = append(s.texts, "")
		offset = -len(s.texts)
	}
	if i := -offset - 1; i >= s.dropped {
		s.size += lengthOf(text) - lengthOf(s.texts[i])
		s.texts[i] = text
	}
	for ; s.size > shelfRoom; s.dropped++ {
		s.size -= lengthOf(s.texts[s.dropped])
		s.texts[s.dropped] = ""
	}
	return offset
}

// text is "" if there is none at the offset.
func (s *Shelf) text(offset int) string {
	if offset >= 0 || offset < -len(s.texts) {
		return ""
	}
	return s.texts[-offset-1]
}
