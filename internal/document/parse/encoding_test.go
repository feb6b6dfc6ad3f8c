package parse

import (
	"errors"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"schai.ru/schai-host/internal/document"
)

func TestAWesternTextIsRefusedAndARussianOneWithAStrayLetterIsNot(t *testing.T) {
	western, _ := charmap.Windows1252.NewEncoder().String("name;city\nMüller;Genève\nPeña;Paris\n")
	if got, err := Decode([]byte(western)); !errors.Is(err, document.ErrEncoding) {
		t.Errorf("got %q, %v", got, err)
	}
	const text = "товар;город\nCервер для склада;Казань\n" // its C is Latin
	russian, _ := charmap.Windows1251.NewEncoder().String(text)
	if got, err := Decode([]byte(russian)); got != text {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAShortTextInUTF8IsTakenAsThat(t *testing.T) {
	const text = "Товар,Часы,Дата\nЧайник Ладога 🙂,1.5,2027-03-15\n" +
		"\"Утюг, большой\",2,2027-04-02\nФен Искра,1250,2027-05-21\n"
	if got, err := Decode([]byte(text)); got != text {
		t.Errorf("got %q, %v", got, err)
	}
}
