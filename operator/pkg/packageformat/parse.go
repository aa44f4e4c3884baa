package packageformat

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxConfigBytes is the largest config.json that is read.
const MaxConfigBytes = 1 << 20

//go:embed config.schema.json
var schemaText []byte

var compiledSchema = sync.OnceValues(func() (*jsonschema.Schema, error) {
	const id = "urn:skyhook:config:v1"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schemaText))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(id, document); err != nil {
		return nil, err
	}
	return compiler.Compile(id)
})

// Parse reads and validates the content of a config.json. What is wrong with the content comes back as Problems.
func Parse(content []byte) (Config, error) {
	text, err := decodeText(content)
	if err != nil {
		return Config{}, err
	}
	var document any
	if err := json.Unmarshal(text, &document); err != nil {
		return Config{}, syntaxProblem(text, err)
	}
	if err := checkShape(document); err != nil {
		return Config{}, err
	}
	// Decoding the text again would merge repeated keys, and give a Config that the schema never saw.
	checked, err := json.Marshal(document)
	if err != nil {
		return Config{}, configProblem("%v", err)
	}
	var config Config
	if err := json.Unmarshal(checked, &config); err != nil {
		return Config{}, configProblem("%v", err)
	}
	if err := config.Validate(); err != nil {
		return Config{}, err
	}
	return config, nil
}

// decodeText accepts what editors save: UTF-8, or UTF-8 or UTF-16 behind a byte order mark.
func decodeText(content []byte) ([]byte, error) {
	if len(content) > MaxConfigBytes {
		return nil, configProblem("larger than the limit of 1 MiB; keep data in files of its own")
	}
	// The UTF-8 mark is cut here, because BOMOverride would go on to replace invalid bytes silently.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), bytes.TrimPrefix(content, []byte("\ufeff")))
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, configProblem("not UTF-8 text; save it as UTF-8")
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, configProblem("the file is empty; `skyhookctl package init` writes one to start from")
	}
	return text, nil
}

func syntaxProblem(text []byte, err error) Problems {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return configProblem("%v", err)
	}
	before := text[:max(syntax.Offset-1, 0)]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return configProblem("line %d, column %d: not valid JSON: %v%s", lineAfter(before), column, err, syntaxHint(before, text[len(before):]))
}

func syntaxHint(before, rest []byte) string {
	switch culprit, _ := utf8.DecodeRune(rest); culprit {
	case '/', '#':
		return "; JSON has no comments"
	case '\'', '“', '”':
		return `; strings need straight double quotes (")`
	case '\u00a0':
		return "; replace the non-breaking space with a plain one"
	case '}', ']':
		if bytes.HasSuffix(bytes.TrimSpace(before), []byte(",")) {
			return "; remove the comma before it"
		}
	}
	return ""
}

func checkShape(document any) error {
	schema, err := compiledSchema()
	if err != nil {
		return fmt.Errorf("compiling the built-in schema: %w", err)
	}
	err = schema.Validate(document)
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	var problems Problems
	addRootCauses(&problems, invalid)
	slices.Sort(problems)
	return problems
}

func addRootCauses(problems *Problems, invalid *jsonschema.ValidationError) {
	if len(invalid.Causes) == 0 {
		problems.inConfig("%s", strings.Replace(invalid.Error(), "at '': ", "", 1))
	}
	for _, cause := range invalid.Causes {
		addRootCauses(problems, cause)
	}
}
