// Command schema writes the protocol's JSON Schema from its Go types. `make generate` runs it.
package main

//go:generate go run .

import (
	"encoding/json"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/mcp"
	"schai.ru/schai-host/internal/setup"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

// methods has the params and the result of each method but the tools and the settings screen's. Nil is none.
var methods = map[string][2]any{
	"hello":           {protocol.HelloParams{}, protocol.HelloResult{}},
	"begin":           {protocol.BeginParams{}, protocol.BeginResult{}},
	"ask":             {protocol.AskParams{}, protocol.Answer{}},
	"loop.begin":      {protocol.LoopParams{}, protocol.LoopResult{}},
	"loop.step":       {protocol.StepParams{}, protocol.LoopResult{}},
	"control":         {protocol.Switch{}, protocol.Switch{}},
	"alone":           {protocol.Switch{}, protocol.Switch{}},
	"stop":            {},
	"say":             {protocol.Text{}, protocol.SayResult{}},
	"resume":          {protocol.ResumeParams{}, nil},
	"answer":          {protocol.AnswerParams{}, nil},
	"mcp":             {protocol.Switch{}, protocol.Switch{}},
	"scrub":           {protocol.Text{}, protocol.Text{}},
	"typing":          {},
	"table.rows":      {protocol.TableRowsParams{}, protocol.TableRows{}},
	"table.put":       {protocol.TablePutParams{}, nil},
	"table.file":      {protocol.TableFileParams{}, protocol.TableFile{}},
	"settings.forget": {protocol.Site{}, nil},

	"saved.save":        {protocol.SaveParams{}, protocol.SavedErrand{}},
	"saved.add":         {protocol.AddParams{}, protocol.SavedErrand{}},
	"saved.list":        {nil, protocol.SavedErrands{}},
	"saved.get":         {protocol.SavedID{}, protocol.SavedErrand{}},
	"saved.rows":        {protocol.RowsParams{}, protocol.List{}},
	"saved.rename":      {protocol.RenameParams{}, nil},
	"saved.delete":      {protocol.SavedID{}, nil},
	"saved.forget_list": {protocol.SavedID{}, nil},
}

var notifications = map[string]any{
	"toast":          actions.Toast{},
	"handoff":        actions.Handoff{},
	"question":       actions.Question{},
	"question_ended": actions.QuestionEnded{},
	"receipt":        actions.Receipt{},
	"step":           protocol.Step{},
	"row":            protocol.RowNews{},
	"table":          snapshot.Table{},
	"draft":          protocol.Draft{},
	"progress":       protocol.Progress{},
	"waiting":        protocol.Waiting{},
	"tab_unread":     actions.TabUnread{},
	"mcp":            mcp.SocketState{},
	"mcp_step":       protocol.MCPStep{},
}

func main() {
	if err := write("../..", "panel/electron/protocol.schema.json"); err != nil {
		log.Fatal(err) //nolint:forbidigo // this is a command
	}
}

func write(root, file string) error {
	if err := os.Chdir(root); err != nil {
		return err
	}
	t, err := newTypes()
	if err != nil {
		return err
	}
	if t.defs["Tools"], err = tools(t); err != nil {
		return err
	}
	encoded, err := json.MarshalIndent(frames(t), "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(file, append(encoded, '\n'), 0o644)
}

// tools have the very schemas that a model is given.
func tools(t *types) (*jsonschema.Schema, error) {
	all := object(nil)
	for _, tool := range actions.Tools("en") {
		params := &jsonschema.Schema{}
		if err := json.Unmarshal(tool.Parameters, params); err != nil {
			return nil, err
		}
		verb := strings.TrimPrefix(tool.Name, "page_")
		name := "Page" + strings.ToUpper(verb[:1]) + verb[1:] + "Params"
		t.defs[name] = params
		method := object(fields{"params": ref(name), "result": t.of(snapshot.Page{})})
		method.Description = tool.Description
		require(all, tool.Name, method)
	}
	return all, nil
}

// frames is the whole schema: any frame fits it, and its tables give each method's and notification's own shapes.
func frames(t *types) *jsonschema.Schema {
	maps.Copy(methods, setup.Messages())
	session, notified := object(nil), object(nil)
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		require(session, name, object(fields{"params": t.of(methods[name][0]), "result": t.of(methods[name][1])}))
	}
	t.defs["SessionMethods"], t.defs["Notifications"] = session, notified

	request, notification, result := &jsonschema.Schema{}, &jsonschema.Schema{}, &jsonschema.Schema{}
	for _, table := range []*jsonschema.Schema{session, t.defs["Tools"]} {
		for name, method := range table.Properties.FromOldest() {
			frame := object(fields{"id": ref("Id"), "method": {Const: name}})
			frame.Properties.Set("params", method.Properties.Value("params"))
			request.AnyOf = append(request.AnyOf, frame)
			given := method.Properties.Value("result")
			if !slices.ContainsFunc(result.AnyOf, func(s *jsonschema.Schema) bool { return s.Ref == given.Ref }) {
				result.AnyOf = append(result.AnyOf, given)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(notifications)) {
		params := t.of(notifications[name])
		require(notified, name, params)
		notification.AnyOf = append(notification.AnyOf, object(fields{"method": {Const: name}, "params": params}))
	}
	t.defs["RequestFrame"], t.defs["NotificationFrame"] = request, notification
	t.defs["ReplyFrame"] = anyOf(
		object(fields{"id": ref("Id"), "result": result}),
		object(fields{"id": anyOf(ref("Id"), &jsonschema.Schema{Type: "null"}), "error": t.of(actions.Error{})}))
	t.amend()

	root := anyOf(ref("RequestFrame"), ref("ReplyFrame"), ref("NotificationFrame"))
	root.Version, root.Title, root.Definitions = jsonschema.Version, "Frame", t.defs
	root.Description = "A frame of schai-host's protocol. Code generated by `make generate`. DO NOT EDIT."
	return root
}
