package mcp

import (
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

// yesField is the form's one field. Some clients accept an empty form, or a form's defaults, with nobody asked.
const yesField = "allow"

// showsForms reports whether a client offers to put a form to its user. One that names no mode means forms.
func showsForms(client *sdk.InitializeParams) bool {
	if client == nil || client.Capabilities == nil {
		return false
	}
	modes := client.Capabilities.Elicitation
	return modes != nil && (modes.Form != nil || modes.URL == nil)
}

func elicitation(q actions.Question, l lang.Lang) *sdk.ElicitParams {
	field := map[string]any{"type": "boolean", "title": l.F("Разрешить этот шаг", "Allow this step"), "default": false}
	return &sdk.ElicitParams{
		Message: q.Site + ": " + q.Text,
		RequestedSchema: map[string]any{
			"type": "object", "properties": map[string]any{yesField: field}, "required": []string{yesField},
		},
	}
}

// wentUnseen reports whether a no came from the client itself: as an error, or before a person could have read the
// form. A client in a full-access mode answers so, and its user could otherwise never say yes.
func wentUnseen(reply *sdk.ElicitResult, took time.Duration) bool {
	const fastestReader = 500 * time.Millisecond
	return !saysYes(reply) && (reply == nil || took < fastestReader)
}

func saysYes(reply *sdk.ElicitResult) bool {
	return reply != nil && reply.Action == "accept" && reply.Content[yesField] == true
}
