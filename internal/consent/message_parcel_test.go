package consent

import "testing"

func TestAParcelsRecipientIsNoStranger(t *testing.T) {
	const shop = "https://shop.example.com"
	for _, c := range []struct {
		recipient, field, label string
		asks                    bool
	}{
		{"Анна Орлова", "e2", "Улица", false},
		{"Анна Орлова", "e2", "Текст", true},
		{"Анна Орлова", "?street", "street", true},
		{"anna@example.org", "e2", "Улица", true},
	} {
		var l Ledger
		l.heardTask = true
		l.Entered(Entry{Origin: shop, Field: "e1", Label: "Получатель", Text: c.recipient})
		l.Entered(Entry{Origin: shop, Field: c.field, Label: c.label, Text: "Садовая 12"})
		if leak := l.leakBySending(shop); (leak != nil) != c.asks {
			t.Errorf("%+v: got %+v", c, leak)
		}
	}
}
