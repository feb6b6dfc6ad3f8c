package loop

import (
	"encoding/json"
	"fmt"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/protocol"
)

// offsetOf is the offset that a call reads at, or 0.
func offsetOf(call actions.Call) int {
	var params struct{ Offset int }
	if call.Tool != pageRead || json.Unmarshal(call.Params, &params) != nil {
		return 0
	}
	return params.Offset
}

func readingAt(offset int) json.RawMessage { return fmt.Appendf(nil, `{"offset":%d}`, offset) }

// recall gives a text from the shelf. The tab is not touched, so nothing is done twice.
func (l *Loop) recall(offset int, remark string) (result Result) {
	kept, earlier := l.conversation.Shelf.text(offset), l.recalled[offset]
	switch {
	case kept == "":
		result.Err = &actions.Error{Code: actions.BadRequest, Message: l.lang.F(
			"По этому offset ничего не хранится. Если страница нужна, откройте её снова.",
			"Nothing is kept at that offset. If you need the page, open it again.")}
	case earlier != nil && !earlier.Masked() && earlier.text == kept:
		l.closing = protocol.Repeating
		result.Err = errRepeat(l.lang)
	default:
		result.View = l.add(&View{text: kept, offset: offset})
		result.Skipped = l.lang.F("Вот что было скрыто. Вкладка осталась там, где была.",
			"This is what was left out. The tab is still where it was.")
		l.recalled[offset] = result.View
		l.raiseCeiling()
	}
	l.errand.Report(protocol.Step{
		Number: l.steps, Tool: pageRead, Params: readingAt(offset), Text: text.Shorten(remark, maxStepText),
		Summary: l.lang.F("перечитывание прежнего", "read an earlier view again"), Err: result.Err,
	})
	return result
}
