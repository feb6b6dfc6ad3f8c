package script

import (
	"encoding/json"

	"schai.ru/schai-host/internal/plainjson"
)

// Origin is the line of a script for which a call was made. A recording keeps it, so that the script's checks outlive
// the run.
type Origin struct {
	Line int `json:"line"`
	// Own tells the step's own call from those that look for its elements and wait for its texts.
	Own    bool   `json:"own,omitempty"`
	Expect Expect `json:"expect,omitzero"`
	// Elements are those that the step names, as it describes them.
	Elements []*Target `json:"elements,omitempty"`
}

// Origin words the call that the player is making for a step at a line. Each of its texts passes through scrub.
func (p *Player) Origin(line int, scrub func(string) string) json.RawMessage {
	origin := Origin{Line: line}
	if step := p.calling; step != nil {
		origin.Own, origin.Expect, origin.Elements = true, step.Expect, step.targets()
	}
	var tree any
	_ = recode(origin, &tree) // it is made of texts, numbers and booleans
	encoded := plainjson.Of(scrubbed(tree, scrub))
	return encoded
}

func scrubbed(tree any, scrub func(string) string) any {
	switch node := tree.(type) {
	case string:
		return scrub(node)
	case []any:
		for i := range node {
			node[i] = scrubbed(node[i], scrub)
		}
	case map[string]any:
		for key := range node {
			node[key] = scrubbed(node[key], scrub)
		}
	}
	return tree
}

// rewrite gives the step that a script had for its own call. Its args are the recorded ones, in which no secret is.
func (d *Deriver) rewrite(past Past) (step Step, described bool) {
	origin := past.Origin
	step = Step{Tool: past.Tool, Expect: origin.Expect, Comment: d.Lang.F("строка %d", "line %d", origin.Line)}
	if Decode(past.Params, &step.Args) != nil || step.readTargets(Searching) != nil {
		return step, false
	}
	if step.Args["offset"] != nil {
		step.Args["offset"] = More
		delete(step.Args, "find")
	}
	targets := step.targets()
	for i, target := range targets {
		if len(origin.Elements) == len(targets) && origin.Elements[i].Label == "" {
			*target = *origin.Elements[i]
		} else if !d.describe(target, past.Targets) && past.Err == nil {
			return step, false
		}
	}
	return step, true
}
