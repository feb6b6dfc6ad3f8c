package host

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"
)

func TestTheSchemaHasEveryMethod(t *testing.T) {
	var schema struct {
		Defs map[string]struct{ Required []string } `json:"$defs"`
	}
	text, err := os.ReadFile("../panel/electron/protocol.schema.json")
	if err != nil || json.Unmarshal(text, &schema) != nil {
		t.Fatal("the schema cannot be read: ", err)
	}
	described := slices.Concat(schema.Defs["SessionMethods"].Required, schema.Defs["Tools"].Required)
	if declared := slices.Concat(slices.Sorted(maps.Keys(methods)), toolNames()); !slices.Equal(described, declared) {
		t.Errorf("the schema has %v, and the host %v: mend internal/schema, and run `make generate`",
			described, declared)
	}
}
