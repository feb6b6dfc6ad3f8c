// Package plainjson writes JSON that leaves &, < and > readable, for a person or a model.
package plainjson

import (
	"bytes"
	"encoding/json"
)

// Marshal is [json.Marshal] without the escapes for HTML.
func Marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

// Of is [Marshal] for what cannot fail: plain data of the program's own, or what came as JSON.
func Of(value any) []byte {
	data, _ := Marshal(value)
	return data
}
