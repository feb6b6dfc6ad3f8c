// Package lang chooses between the Russian and the English wording of a message.
// Call [Lang.F] with both: they stand side by side where they are used, so neither is forgotten.
package lang

import "fmt"

// Lang is "ru" or "en". Any other value reads as English.
type Lang string

// The languages that the host speaks.
const (
	RU Lang = "ru"
	EN Lang = "en"
)

// F formats the wording for l as [fmt.Sprintf] does.
func (l Lang) F(ru, en string, args ...any) string {
	format := en
	if l == RU {
		format = ru
	}
	if len(args) == 0 {
		return format
	}
	return fmt.Sprintf(format, args...)
}
