package play

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A query describes an element by some of its fields.
type query map[string]any

func (q query) matches(element Element) bool {
	for field, want := range q {
		if field != "nth" && field != "from" && !fieldFits(field, want, element[field]) {
			return false
		}
	}
	return true
}

// listedIn reports whether the snapshot has a match, or with nth that many more.
func (q query) listedIn(snapshot *Snapshot) bool {
	nth, _ := q["nth"].(float64)
	others := func(element Element) bool { return !q.matches(element) }
	return len(slices.DeleteFunc(slices.Clone(snapshot.Elements), others)) > int(nth)
}

func fieldFits(field string, want, have any) bool {
	if isEmpty(want) {
		return isEmpty(have)
	}
	switch field {
	case "name", "context", "href":
		return strings.Contains(plain(have), plain(want))
	case "role":
		return slices.Contains(asList(want), have)
	case "options":
		return !slices.ContainsFunc(asList(want), func(option any) bool { return !slices.Contains(asList(have), option) })
	default:
		return plain(have) == plain(want)
	}
}

// pick returns the query's nth match, or nil. Elements of exactly that name go before those that only contain it.
func (q query) pick(snapshot *Snapshot) Element {
	if snapshot == nil {
		return nil
	}
	var found, exact []Element
	for _, element := range snapshot.Elements {
		if q.matches(element) {
			found = append(found, element)
			if plain(element["name"]) == plain(q["name"]) {
				exact = append(exact, element)
			}
		}
	}
	if len(exact) > 0 {
		found = exact
	}
	if nth, _ := q["nth"].(float64); nth >= 0 && int(nth) < len(found) {
		return found[int(nth)]
	}
	return nil
}

func isEmpty(value any) bool { return value == false || plain(value) == "" }

func asList(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

// plain flattens a JSON value to text in which letter case and spacing make no difference.
func plain(value any) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.Join(leaves(value), " ")), " "))
}

// leaves returns every string, number and boolean inside a JSON value.
func leaves(value any) []string {
	var all []string
	switch value := value.(type) {
	case nil:
	case []string:
		all = value
	case []any:
		for _, item := range value {
			all = append(all, leaves(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, leaves(value[key])...)
		}
	case float64:
		all = []string{strconv.FormatFloat(value, 'f', -1, 64)}
	default:
		all = []string{fmt.Sprint(value)}
	}
	return all
}

// decoded reads JSON that the client has already parsed once.
func decoded(raw []byte) any {
	var value any
	_ = json.Unmarshal(raw, &value)
	return value
}
