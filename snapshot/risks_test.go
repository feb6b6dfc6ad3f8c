package snapshot

import (
	"slices"
	"testing"

	"schai.ru/schai-host/internal/page"
)

// wordsAround is a Source that knows the text around some controls, and notes which it was asked about.
type wordsAround struct {
	Source
	texts map[int]string
	asked []int
}

func (w *wordsAround) Run(_ string, _ page.Name, ids, result any) error {
	var around []map[string]string
	for _, id := range ids.([]int) {
		w.asked = append(w.asked, id)
		if around = append(around, nil); w.texts[id] != "" {
			around[len(around)-1] = map[string]string{"text": w.texts[id]}
		}
	}
	return recode(map[string]any{"around": around}, result)
}

func TestOnlyDoubtfulControlsAreLookedAround(t *testing.T) {
	p := newFakePage()
	for _, name := range []string{"Чайник", "Купить", "Купить", "В корзину"} {
		p.offer(Element{Role: "button", Name: name}, rankScreen)
	}
	source := &wordsAround{texts: map[int]string{2: "Доставка завтра", 3: "Спишем с баланса"}}
	if err := p.markRisks(source); err != nil || !slices.Equal(source.asked, []int{2, 3}) || p.Busy {
		t.Fatalf("asked about %v, busy %t: %v", source.asked, p.Busy, err)
	}
	if harmless, paying := p.Elements[1].Asks, p.Elements[2].Asks; harmless != "" || paying != "pay" {
		t.Errorf("marked %q and %q", harmless, paying)
	}

	delete(source.texts, 3)
	if err := p.markRisks(source); err != nil || !p.Busy {
		t.Errorf("a page that lost a doubtful control passes for read: %v", err)
	}
}
