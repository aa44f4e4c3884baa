package main

import (
	"testing"

	"sigs.k8s.io/yaml"
)

func TestDescribesEachTypeOnceAndKeepsTablesWhole(t *testing.T) {
	var root schema
	err := yaml.Unmarshal([]byte(`
description: "A thing\nof ours."
properties:
  spec:
    type: object
    required: [first]
    properties:
      first: &step {type: object, properties: {size: {type: integer, minimum: 1, default: 2, description: 'Keyed "<a>|<b>".'}}}
      others: {type: array, maxItems: 3, items: *step}
      selector: {type: object, properties: {matchExpressions: {type: array}}}
`), &root)
	if err != nil {
		t.Fatal(err)
	}
	const header = "| Field | Type | Values | Meaning |\n|---|---|---|---|\n"
	want := "\n## Thing\n\n`apiVersion: g/v1`\n\nA thing of ours.\n" +
		"\n### Thing `spec`\n\n" + header +
		"| `first` | [object](#thing-specfirst) | required |  |\n" +
		"| `others` | list of [object](#thing-specfirst) | ≤ 3 items |  |\n" +
		"| `selector` | LabelSelector |  |  |\n" +
		"\n### Thing `spec.first`\n\n" + header +
		"| `size` | integer | ≥ 1; default `2` | Keyed \"\\<a>\\|\\<b>\". |\n"
	if got := describe("Thing", "g/v1", root); got != want {
		t.Errorf("got:%s\nwant:%s", got, want)
	}
}
