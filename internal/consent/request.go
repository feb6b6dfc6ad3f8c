package consent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"schai.ru/schai-host/internal/site"
)

const (
	// maxFields bounds the fields of one request that are read, and longestValue each one's value.
	maxFields, longestValue = 2000, 4096
	// fewFields is how many fields a request may have, and still be taken to be about each of them.
	fewFields = 3
)

// Request is what a step sends, cut into the parts that tell what it does. Its values stay in here: they may be secret.
type Request struct {
	// Composed is set for an address that a model wrote, and Scripted for one that the page's script asks for.
	Composed, Scripted bool

	host, method, wholePath string
	// segments are the last of the path that are words, and actions the values of parameters that name an operation.
	segments, actions []string
	// statements are the verbs of the GraphQL mutations and the SQL that it holds.
	statements []string
	fields     []field
}

type field struct{ key, value string }

// actionKeys are the parameters in which applications name the operation, less their signs and digits.
var actionKeys = []string{
	"action", "act", "op", "operation", "operationname", "do", "cmd", "command", "method", "fn", "intent",
}

// isModeKey knows the parameters that name the operation in some applications, and a mere view in others.
func isModeKey(key string) bool {
	return slices.Contains([]string{"mode", "task", "bulkaction", "bulk-action", "massaction", "subaction"}, key)
}

// areaKeys are the parameters that name a part of a site, as a path's segments do.
var areaKeys = []string{"tab", "page", "section", "view", "title", "task", "module", "controller"}

// pathKeys are the parameters that stand for a path, where one script serves a whole site.
var pathKeys = []string{"route", "restroute", "r"}

// NewRequest reads a request's address and, if it is a form or JSON, its body.
func NewRequest(method, address string, header http.Header, body []byte) *Request {
	parts := site.Of(address)
	path, query, _ := strings.Cut(strings.SplitN(parts.Rest, "#", 2)[0], "?")
	r := &Request{host: parts.Host, method: strings.ToUpper(cmp.Or(header.Get("X-HTTP-Method-Override"), method))}
	r.readForm(query)
	r.readBody(header.Get("Content-Type"), body)
	for _, f := range r.fields {
		switch key := strings.ToLower(strings.TrimFunc(strings.ReplaceAll(f.key, "_", ""), unicode.IsDigit)); {
		case key == "method" && strings.EqualFold(f.value, http.MethodDelete):
			r.method = http.MethodDelete
		case slices.Contains(actionKeys, key) && (isWords(f.value) || isIdentifier(f.value)):
			r.actions = append(r.actions, f.value)
		case isModeKey(key) && isWords(f.value) && erasingOperation.foundIn(spacedWords(splitCamel(f.value))):
			r.actions = append(r.actions, f.value)
		case slices.Contains(pathKeys, key):
			path += "/" + f.value
		case strings.HasSuffix(key, "query") || key == "sql":
			r.statements = append(r.statements, verbsOf(f.value)...)
		}
	}
	r.wholePath = unescaped(path)
	words := slices.DeleteFunc(strings.FieldsFunc(r.wholePath, isPathSign), func(s string) bool { return !isWords(s) })
	words = words[slices.Index(words, "api")+1:] // what comes before only says where the application is mounted
	r.segments = words[max(len(words)-3, 0):]
	return r
}

// areaOf returns the words of a page's address that say which part of its site it is, as in "admin users". An
// application that draws its own pages has them after the #.
func areaOf(address string) string {
	address = strings.Replace(address, "#/", "/", 1)
	r := NewRequest(http.MethodGet, address, nil, nil)
	words := slices.Concat(strings.FieldsFunc(r.wholePath, isPathSign), r.actions)
	for _, f := range r.fields {
		if slices.Contains(areaKeys, strings.Trim(f.key, "_")) {
			words = append(words, f.value)
		}
	}
	isTitle := func(s string) bool { return !isWords(s) || len(tokens(s)) > 3 }
	return splitCamel(strings.Join(slices.DeleteFunc(words, isTitle), " "))
}

func isPathSign(r rune) bool { return r == '/' || r == ':' }

// isWords tells the name of an operation from an id, and from a title that has been made into an address.
func isWords(s string) bool {
	const most = 4
	digits := 0
	for _, r := range s {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	return digits <= 1 && strings.ContainsFunc(s, unicode.IsLetter) && len(tokens(splitCamel(s))) <= most
}

// isIdentifier knows an operation's long name, such as "privacy-erase-personal-data-now".
func isIdentifier(s string) bool {
	return s != "" && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz-_") == ""
}

func (r *Request) add(key, value string) {
	if len(r.fields) < maxFields {
		r.fields = append(r.fields, field{key, value[:min(len(value), longestValue)]})
	}
}

func (r *Request) readForm(encoded string) {
	values, _ := url.ParseQuery(encoded) // it gives all the pairs that are sound
	for _, key := range slices.Sorted(maps.Keys(values)) {
		for _, value := range values[key] {
			r.add(key, value)
		}
	}
}

// readBody tries JSON whatever the type says: pages send it as plain text, to spare a preflight.
func (r *Request) readBody(contentType string, body []byte) {
	kind, params, _ := mime.ParseMediaType(contentType)
	var tree any
	switch {
	case json.Unmarshal(body, &tree) == nil:
		r.readJSON("", tree)
	case kind == "application/x-www-form-urlencoded":
		r.readForm(string(body))
	case kind == "multipart/form-data":
		parts := multipart.NewReader(bytes.NewReader(body), params["boundary"])
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			value, _ := io.ReadAll(io.LimitReader(part, longestValue))
			r.add(part.FormName(), string(value))
		}
	}
}

func (r *Request) readJSON(key string, tree any) {
	switch tree := tree.(type) {
	case map[string]any:
		for _, inner := range slices.Sorted(maps.Keys(tree)) {
			r.readJSON(inner, tree[inner])
		}
	case []any:
		for _, item := range tree {
			r.readJSON(key, item)
		}
	case nil:
	default:
		r.add(key, fmt.Sprint(tree))
	}
}

// Writes reports whether the request may change something: by its method, or as a GET that proves that it is meant.
func (r *Request) Writes() bool {
	if r.method == http.MethodGet {
		return slices.ContainsFunc(r.fields, func(f field) bool { return f.isSet() && proof.foundIn(spaced(f.key)) })
	}
	return r.method != http.MethodHead && r.method != http.MethodOptions
}

// Changes reports whether the request belongs in a receipt: a write that does not say that it only asks or counts.
func (r *Request) Changes() bool {
	e := &evidence{Step: Step{Request: r}}
	return r.Writes() && !onlyAsks(e) && (r.method != http.MethodGet || len(r.actions) > 0)
}

// Signature is the same for a request and its retries.
func (r *Request) Signature() string {
	return fmt.Sprint(r.method, r.host, r.wholePath, r.actions, r.statements)
}

func (f field) isSet() bool {
	return !slices.Contains([]string{"", "0", "-1", "false", "off"}, f.value)
}

// savesDraft needs the very word: a letter that is really sent may name the draft that it was.
func (r *Request) savesDraft() bool {
	return slices.ContainsFunc(r.fields, func(f field) bool {
		return f.isSet() && slices.Contains([]string{" draft ", " is draft "}, spaced(splitCamel(f.key)))
	})
}

// setsPassword reports whether the request holds a password twice, as a form for a new one does.
func (r *Request) setsPassword() bool {
	seen := map[string]string{}
	return slices.ContainsFunc(r.fields, func(f field) bool {
		if !f.isSet() || !passwordKey.foundIn(spacedWords(f.key)) {
			return false
		}
		first, isRepeated := seen[f.value]
		seen[f.value] = f.key
		return isRepeated && first != f.key && len(f.value) >= len("secret")
	})
}

// replacesThroughout reports whether the request holds words to find and words to put in their place.
func (r *Request) replacesThroughout() bool {
	has := func(v *vocabulary) bool {
		return slices.ContainsFunc(r.fields, func(f field) bool { return v.foundIn(spacedWords(splitCamel(f.key))) })
	}
	return has(soughtKey) && has(replacementKey)
}

// carries reports whether the request holds a changed field, by its name or by its value.
func (r *Request) carries(c Change) bool {
	words := tokens(c.Value)
	return slices.ContainsFunc(r.fields, func(f field) bool {
		return f.key == c.Key && c.Key != "" || len(words) > 0 && slices.Equal(tokens(f.value), words)
	})
}

func (r *Request) text(s slot) string {
	if r == nil {
		return ""
	}
	said := slices.Concat(r.segments, r.actions)
	switch s {
	case operation:
		said = slices.Concat(r.verbSegments(), r.actions, r.statements)
	case lastOperation:
		said = said[max(len(said)-1, 0):]
	case fieldNames:
		said = r.setKeys()
	case object:
		said = append(said, r.statements...)
		if len(r.fields) <= fewFields {
			said = append(r.setKeys(), said...)
		}
	}
	return splitCamel(strings.Join(said, " "))
}

// verbSegments leaves out the segments that are more likely to be someone's name for a page or a project, such as
// "remove-background": those of several words before the last, and a long last one in a bare address.
func (r *Request) verbSegments() (segments []string) {
	for i, segment := range r.segments {
		words, isLast := len(tokens(splitCamel(segment))), i == len(r.segments)-1
		isBare := r.method == http.MethodGet && len(r.fields) == 0
		if words == 1 || isLast && (words == 2 || !isBare) {
			segments = append(segments, segment)
		}
	}
	return segments
}

func (r *Request) setKeys() (keys []string) {
	for _, f := range r.fields {
		if f.isSet() {
			keys = append(keys, f.key)
		}
	}
	return keys
}

// splitCamel puts a space before each capital that follows a small letter.
func splitCamel(s string) string {
	var out strings.Builder
	var last rune
	for _, r := range s {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			out.WriteByte(' ')
		}
		out.WriteRune(r)
		last = r
	}
	return out.String()
}
