package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

const relayPrefix = "relay."

// parseMessage reads a request, or a notification, which has no id.
func parseMessage(frame []byte) (r request, ok bool) {
	fields, whole := members(frame)
	if !whole || !utf8.Valid(frame) || json.Unmarshal(fields["method"], &r.method) != nil || r.method == "" {
		return request{}, false
	}
	r.id, r.params = fields["id"], fields["params"]
	return r, r.id == nil || validID(r.id)
}

// validID reports whether a JSON value is a number or a string, short enough to send back.
func validID(id json.RawMessage) bool {
	kind := jsontext.Value(id).Kind()
	return (kind == '"' || kind == '0') && len(id) <= maxID && utf8.Valid(id)
}

// members splits an object without copying its values, and reports whether text is that object and no more.
// If text is cut short, the member in which the cut falls comes with what there is of its value.
//
// Every CDP message of the relay passes through here, and encoding/json takes three times as long.
func members(text []byte) (fields map[string]json.RawMessage, whole bool) {
	fields = map[string]json.RawMessage{}
	// A page's text may hold half of a surrogate pair, which JSON.stringify escapes and jsontext counts as invalid.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return fields, false
	}
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return fields, false
		}
		if token.Kind() == '}' {
			_, err = decoder.ReadToken()
			return fields, errors.Is(err, io.EOF)
		}
		name := token.String()
		rest := bytes.TrimLeft(text[decoder.InputOffset():], ": \t\r\n")
		value, err := decoder.ReadValue()
		if err != nil {
			fields[name] = rest
			return fields, false
		}
		fields[name] = rest[:len(value)]
	}
}

// leadingID is the id of an object that is cut short, or nil.
func leadingID(opening []byte) json.RawMessage {
	fields, _ := members(opening)
	id := fields["id"]
	if !json.Valid(id) || !validID(id) || bytes.HasSuffix(opening, id) { // a number may go on past the cut
		return nil
	}
	return id
}
