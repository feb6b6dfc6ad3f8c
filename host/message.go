package host

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"
)

const relayPrefix = "relay."

// parseMessage reads a request, or a notification, which has no id.
func parseMessage(frame []byte) (r request, ok bool) {
	if r, ok := parseRelayed(frame); ok {
		return r, true
	}
	var fields map[string]json.RawMessage
	if !utf8.Valid(frame) || json.Unmarshal(frame, &fields) != nil ||
		json.Unmarshal(fields["method"], &r.method) != nil || r.method == "" {
		return request{}, false
	}
	r.id, r.params = fields["id"], fields["params"]
	return r, r.id == nil || validID(r.id)
}

// validID reports whether a JSON value is a number or a string, short enough to send back.
func validID(id json.RawMessage) bool {
	if len(id) == 0 || len(id) > maxID || !utf8.Valid(id) {
		return false
	}
	return id[0] == '"' || id[0] == '-' || '0' <= id[0] && id[0] <= '9'
}

// parseRelayed is the short way for the frames that carry CDP, in the form that JSON.stringify
// gives them: {"method":"relay.NAME","params":{...}}. It neither copies nor validates the
// params, which whoever takes them has to parse anyway.
func parseRelayed(frame []byte) (request, bool) {
	const opening = `{"method":"`
	if !bytes.HasPrefix(frame, []byte(opening+relayPrefix)) {
		return request{}, false
	}
	method, rest, _ := bytes.Cut(frame[len(opening):], []byte(`"`))
	rest, hasParams := bytes.CutPrefix(rest, []byte(`,"params":`))
	params, closed := bytes.CutSuffix(rest, []byte("}"))
	if !hasParams || !closed || bytes.ContainsRune(method, '\\') || !oneObject(params) {
		return request{}, false
	}
	return request{method: string(method), params: params}, true
}

// oneObject reports whether the brace that opens text is closed by its last byte.
func oneObject(text []byte) bool {
	if len(text) == 0 || text[0] != '{' {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				return i == len(text)-1
			}
		}
	}
	return false
}

// leadingFields reads the members of an object that is cut short. The member in which the
// cut falls comes with what there is of its value.
func leadingFields(opening []byte) map[string]json.RawMessage {
	fields := map[string]json.RawMessage{}
	decoder := json.NewDecoder(bytes.NewReader(opening))
	if token, err := decoder.Token(); err != nil || token != json.Delim('{') {
		return fields
	}
	for {
		token, _ := decoder.Token()
		name, ok := token.(string)
		if !ok {
			return fields
		}
		rest := bytes.TrimLeft(opening[decoder.InputOffset():], ": \t\r\n")
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			fields[name] = rest
			return fields
		}
		fields[name] = value
	}
}

// leadingID is the id of an object that is cut short, or nil.
func leadingID(opening []byte) json.RawMessage {
	id := leadingFields(opening)["id"]
	if !json.Valid(id) || !validID(id) || bytes.HasSuffix(opening, id) { // a number may go on past the cut
		return nil
	}
	return id
}
