package secret

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func flood(v *Vault, kind string, site func(call int) string) {
	for call := range 100 {
		fields := make([]Field, 100)
		for i := range fields {
			fields[i] = Field{
				Type: kind, Name: "token", Site: site(call), Value: fmt.Sprintf("%s%dx%d", random24, call, i),
			}
		}
		v.Learn(fields)
	}
}

func TestAFloodDisplacesNoOtherSitesPassword(t *testing.T) {
	var v Vault
	v.Learn([]Field{{Type: "password", Site: "flood.example", Value: "Birch-lantern-9052"}})
	flood(&v, "password", func(int) string { return "flood.example" })
	v.Learn([]Field{{Type: "password", Site: "shop.example", Value: "Otter-window-7724"}})
	flood(&v, "password", func(call int) string { return fmt.Sprint(call, ".flood.example") })
	v.Learn([]Field{{Type: "password", Site: "mail.example", Value: "Maple-harbor-3186"}})
	flood(&v, "hidden", func(int) string { return "mail.example" })
	check(t, v.Text, "«Birch-lantern-9052», «Otter-window-7724», «Maple-harbor-3186»")

	m := &v.known
	if m.kept > keptBudget || m.recent.cost > recentBudget || m.hidden.cost > hiddenBudget {
		t.Errorf("over budget: %d, %d, %d", m.kept, m.recent.cost, m.hidden.cost)
	}
	most := (keptBudget + recentBudget + hiddenBudget) / entryCost
	if len(m.entries) > most || len(m.index.pieces) > most {
		t.Errorf("%d entries and %d pieces remain", len(m.entries), len(m.index.pieces))
	}
}

func TestHiddenInputsGiveOnlyTokens(t *testing.T) {
	var v Vault
	v.Learn([]Field{
		{Type: "hidden", Name: "csrf", Value: "c5rf-Zt81mQw7Lp02"},
		{Type: "hidden", Name: "order", Value: uuid},
		{Type: "hidden", Name: "token", Value: "checkout-step-two"},
		{Type: "hidden", Name: "password_reset", Value: "Восстановление доступа"},
	})
	check(t, v.Text, "«c5rf-Zt81mQw7Lp02», "+uuid+", checkout-step-two, Восстановление доступа")
}

func TestSplitValuesAreRememberedJoined(t *testing.T) {
	var v Vault
	v.Learn(boxes(Field{MaxLength: 1}, "8", "4", "9", "2", "7", "5"))
	v.Learn(boxes(Field{Nearby: "Номер карты", MaxLength: 4}, "7731", "0946", "5512", "0049"))
	check(t, v.Text, "Проверяем «849275» и «7731-0946-5512-0049» через 48 секунд, заказ 7731")
}

func TestAPhraseInNumberedFieldsIsRememberedJoined(t *testing.T) {
	const words = "cat dog fox owl hen pig cow elk ant bee fly eel"
	var fields []Field
	for n, word := range strings.Fields(words) {
		fields = append(fields, Field{Label: fmt.Sprint("Слово ", n+1), Value: word})
	}
	fields[0].Section = "Фраза восстановления"
	var v Vault
	v.Learn(fields)
	check(t, v.Text, "«"+words+"», a cat")
}

func TestConcurrentUse(t *testing.T) {
	var v Vault
	var all sync.WaitGroup
	for n := range 8 {
		all.Go(func() {
			value := fmt.Sprint("walnut-", n)
			v.Learn([]Field{{Type: "password", Value: value}})
			check(t, v.Text, "«"+value+"»")
			check(t, v.Fragment, "«"+value[2:]+"»")
		})
	}
	all.Wait()
}
