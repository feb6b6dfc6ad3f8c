package consent

import "slices"

// Summary is what some part of the receipt comes to.
type Summary struct {
	// Sent is the worst outcome of what was sent, or "" if nothing was.
	Sent         Outcome
	Typed, Asked bool
}

// With joins two summaries.
func (s Summary) With(other Summary) Summary {
	worstLast := []Outcome{"", Done, Failed, Blocked, Unknown}
	sent := worstLast[max(slices.Index(worstLast, s.Sent), slices.Index(worstLast, other.Sent))]
	return Summary{sent, s.Typed || other.Typed, s.Asked || other.Asked}
}

// Mark is how many entries the receipts of this session have had.
func (s *Session) Mark() int {
	s.receipts.mu.Lock()
	defer s.receipts.mu.Unlock()
	return s.receipts.count
}

// Between sums up the entries that the present receipt got between two marks.
func (s *Session) Between(from, to int) (sum Summary) {
	s.receipts.mu.Lock()
	defer s.receipts.mu.Unlock()
	for _, line := range s.receipts.dropped {
		if line.number > from && line.number <= to {
			sum = sum.With(line.Summary)
		}
	}
	for _, line := range s.receipts.lines {
		if line.number > from && line.number <= to {
			sum = sum.With(line.summary())
		}
	}
	return sum
}

func (e ReceiptEntry) summary() Summary {
	if e.Kind == "sent" {
		return Summary{Sent: e.Outcome}
	}
	return Summary{Typed: e.Kind == "typed", Asked: e.Kind == "asked"}
}
