package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

type schema struct {
	Type, Format, Description   string
	Properties                  map[string]schema
	Items, AdditionalProperties *schema
	Required, Enum              []string
	Default                     json.RawMessage
	Minimum, Maximum            *int
	MaxItems, MaxProperties     *int
	MaxLength                   *int
	IntOrString                 bool                       `json:"x-kubernetes-int-or-string"`
	Rules                       []struct{ Message string } `json:"x-kubernetes-validations"`
}

// Kubernetes documents its own types. Each is known by a field that none of ours has.
var kubernetesTypes = map[string]string{
	"matchExpressions": "LabelSelector", "tolerationSeconds": "Toleration", "valueFrom": "EnvVar", "lastTransitionTime": "Condition",
}

var (
	markdown   = strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "__", `\_\_`, "$", `\$`)
	notInLinks = regexp.MustCompile(`[^a-z0-9 ]`)
)

// section is an object with a table of its own.
type section struct {
	path   string
	object schema
}

type page struct {
	strings.Builder
	kind     string
	sections []section
}

func describe(kind, apiVersion string, root schema) string {
	p := &page{kind: kind}
	fmt.Fprintf(p, "\n## %s\n\n`apiVersion: %s`\n\n%s\n", kind, apiVersion, prose(root.Description))
	for _, part := range []string{"spec", "status"} {
		next := len(p.sections)
		if object, found := root.Properties[part]; found {
			p.link(part, object)
		}
		// Each table adds the sections that it links to.
		for ; next < len(p.sections); next++ {
			p.table(p.sections[next])
		}
	}
	return p.String()
}

func (p *page) table(s section) {
	fmt.Fprintf(p, "\n### %s\n\n| Field | Type | Values | Meaning |\n|---|---|---|---|\n", p.heading(s.path))
	for _, name := range s.object.fields() {
		field := s.object.Properties[name]
		fmt.Fprintf(p, "| `%s` | %s | %s | %s |\n",
			name, p.typeOf(s.path+"."+name, field), field.values(slices.Contains(s.object.Required, name)), prose(field.Description))
	}
}

func (p *page) heading(path string) string { return fmt.Sprintf("%s `%s`", p.kind, path) }

func (p *page) typeOf(path string, s schema) string {
	switch {
	case s.Items != nil:
		return "list of " + p.typeOf(path+"[]", *s.Items)
	case s.AdditionalProperties != nil:
		return "map of " + p.typeOf(path+".*", *s.AdditionalProperties)
	case s.IntOrString:
		return "quantity"
	case s.Format == "date-time":
		return "time"
	case slices.ContainsFunc(s.Rules, func(rule struct{ Message string }) bool { return strings.HasPrefix(rule.Message, "must be a duration") }):
		return "duration"
	case s.Type != "object":
		return s.Type
	}
	for _, name := range s.fields() {
		if known, ok := kubernetesTypes[name]; ok {
			return known
		}
	}
	return p.link(path, s)
}

// link gives an object a section, unless one of the same type has one.
func (p *page) link(path string, object schema) string {
	twin := slices.IndexFunc(p.sections, func(s section) bool {
		return maps.EqualFunc(s.object.Properties, object.Properties, func(a, b schema) bool { return a.Description == b.Description })
	})
	if twin >= 0 {
		path = p.sections[twin].path
	} else {
		p.sections = append(p.sections, section{path, object})
	}
	return "[object](#" + strings.ReplaceAll(notInLinks.ReplaceAllString(strings.ToLower(p.heading(path)), ""), " ", "-") + ")"
}

func (s schema) fields() []string { return slices.Sorted(maps.Keys(s.Properties)) }

func (s schema) values(required bool) string {
	var facts []string
	if required {
		facts = append(facts, "required")
	}
	if len(s.Enum) > 0 {
		facts = append(facts, "`"+strings.Join(s.Enum, "`, `")+"`")
	}
	for _, limit := range []struct {
		format string
		value  *int
	}{{"≥ %d", s.Minimum}, {"≤ %d", s.Maximum}, {"≤ %d items", s.MaxItems}, {"≤ %d entries", s.MaxProperties}, {"≤ %d characters", s.MaxLength}} {
		if limit.value != nil {
			facts = append(facts, fmt.Sprintf(limit.format, *limit.value))
		}
	}
	if s.Default != nil {
		facts = append(facts, "default `"+string(s.Default)+"`")
	}
	return strings.Join(facts, "; ")
}

func prose(description string) string {
	return markdown.Replace(strings.Join(strings.Fields(description), " "))
}
