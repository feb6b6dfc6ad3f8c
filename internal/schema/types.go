package main

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"schai.ru/schai-host/protocol"
)

const module = "schai.ru/schai-host"

// sources are the folders whose comments and constants describe the types.
var sources = []string{"protocol", "actions", "snapshot", "policy", "internal/consent"}

// renamed are the types whose Go names say too little outside their packages.
var renamed = map[string]string{
	"Error": "Failure", "ErrorData": "FailureData", "Function": "ToolFunction", "Kind": "QuestionKind",
	"SocketState": "MCPState", "state": "Settings", "stored": "StoredService", "choice": "Service",
	"change": "SettingsChange", "preset": "Preset", "modelList": "ModelList", "ollamaState": "OllamaState",
}

// types gathers the definitions of Go types.
type types struct {
	reflector jsonschema.Reflector
	defs      jsonschema.Definitions
	// constants are the values of each named type of string.
	constants map[string][]any
}

func newTypes() (*types, error) {
	t := &types{defs: jsonschema.Definitions{}, constants: map[string][]any{}}
	t.reflector = jsonschema.Reflector{Anonymous: true, AllowAdditionalProperties: true, Namer: nameOf, Mapper: t.enum}
	for _, folder := range sources {
		if err := t.reflector.AddGoComments(module, folder); err != nil {
			return nil, err
		}
		files, _ := filepath.Glob(filepath.Join(folder, "*.go")) // the pattern is valid
		for _, file := range files {
			if err := t.readConstants(module+"/"+folder, file); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}

func (t *types) readConstants(pkg, file string) error {
	parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
	if err != nil || strings.HasSuffix(file, "_test.go") {
		return err
	}
	for node := range ast.Preorder(parsed) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok || len(spec.Values) != 1 {
			continue
		}
		named, isNamed := spec.Type.(*ast.Ident)
		if literal, ok := spec.Values[0].(*ast.BasicLit); ok && isNamed {
			if value, _ := strconv.Unquote(literal.Value); value != "" {
				t.constants[pkg+"."+named.Name] = append(t.constants[pkg+"."+named.Name], value)
			}
		}
	}
	return nil
}

func nameOf(goType reflect.Type) string { return cmp.Or(renamed[goType.Name()], goType.Name()) }

// enum describes a named string by its constants, and raw JSON as an object.
func (t *types) enum(goType reflect.Type) *jsonschema.Schema {
	if goType == reflect.TypeFor[json.RawMessage]() {
		return &jsonschema.Schema{Type: "object", AdditionalProperties: jsonschema.TrueSchema}
	}
	values := t.constants[goType.PkgPath()+"."+goType.Name()]
	if values == nil {
		return nil
	}
	t.defs[nameOf(goType)] = &jsonschema.Schema{Type: "string", Enum: values}
	return ref(nameOf(goType))
}

// of refers to the definition of a value's type.
func (t *types) of(value any) *jsonschema.Schema {
	if value == nil {
		value = protocol.Empty{}
	}
	schema := t.reflector.Reflect(value)
	maps.Copy(t.defs, schema.Definitions)
	return &jsonschema.Schema{Ref: schema.Ref}
}

// amend says what the Go types do not: which fields may be absent, and what raw JSON holds.
func (t *types) amend() {
	for _, name := range []string{"FailureData", "Service", "SettingsChange"} {
		t.defs[name].Required = nil
	}
	text := &jsonschema.Schema{Type: "string"}
	t.defs["Id"] = anyOf(&jsonschema.Schema{Type: "number"}, text)
	for _, name := range []string{"Step", "RowNews", "Draft", "Progress", "Waiting"} {
		t.defs[name].Properties.Set("id", ref("Id"))
	}
	function := t.defs["ToolFunction"].Properties
	function.Set("arguments", anyOf(text, function.Value("arguments")))
	t.defs["Tab"] = anyOf(object(fields{"url": text, "title": text}), object(fields{"denied": ref("Rule")}))
	t.defs["Handoff"].Properties.Set("rule", ref("Rule"))
	t.defs["FailureData"].Properties.Set("rule", ref("Rule"))
}

type fields = map[string]*jsonschema.Schema

func object(required fields) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties()}
	for _, name := range slices.Sorted(maps.Keys(required)) {
		require(schema, name, required[name])
	}
	return schema
}

func require(object *jsonschema.Schema, name string, field *jsonschema.Schema) {
	object.Properties.Set(name, field)
	object.Required = append(object.Required, name)
}

func ref(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: "#/$defs/" + name} }

func anyOf(choices ...*jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: choices}
}
