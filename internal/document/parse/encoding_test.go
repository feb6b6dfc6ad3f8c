package parse

import "testing"

func TestAShortTextInUTF8IsTakenAsThat(t *testing.T) {
	const text = "Товар,Часы,Дата\nЧайник Ладога 🙂,1.5,2027-03-15\n" +
		"\"Утюг, большой\",2,2027-04-02\nФен Искра,1250,2027-05-21\n"
	if got, err := Decode([]byte(text)); got != text {
		t.Errorf("got %q, %v", got, err)
	}
}
