// Package monitoring reads the chart's alert rules and dashboard, for the suites that check them.
package monitoring

import (
	"encoding/json"
	"regexp"
	"strings"
)

// Rules are a Prometheus rule file, which is also the spec of a PrometheusRule.
type Rules struct {
	Groups []Group `json:"groups"`
}

// Group is a named list of rules.
type Group struct {
	Name  string `json:"name"`
	Rules []Rule `json:"rules"`
}

// Rule is one alert.
type Rule struct {
	Alert       string            `json:"alert"`
	Expr        string            `json:"expr"`
	For         string            `json:"for,omitempty"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Query is an expression, and the template that shows its results.
type Query struct {
	Expr   string `json:"expr"`
	Legend string `json:"legendFormat"`
}

// Queries are those of the alerts.
func (r Rules) Queries() []Query {
	var queries []Query
	for _, group := range r.Groups {
		for _, rule := range group.Rules {
			queries = append(queries, Query{rule.Expr, rule.Annotations["summary"] + rule.Annotations["description"]})
		}
	}
	return queries
}

var labelValues = regexp.MustCompile(`^label_values\((.+), (\w+)\)$`)

// DashboardQueries are those of a Grafana dashboard's panels and variables.
func DashboardQueries(text string) ([]Query, error) {
	var dashboard struct {
		Panels     []struct{ Targets []Query }
		Templating struct{ List []struct{ Query string } }
	}
	if err := json.Unmarshal([]byte(text), &dashboard); err != nil {
		return nil, err
	}
	var queries []Query
	for _, panel := range dashboard.Panels {
		queries = append(queries, panel.Targets...)
	}
	for _, variable := range dashboard.Templating.List {
		if match := labelValues.FindStringSubmatch(variable.Query); match != nil {
			queries = append(queries, Query{match[1], "{{" + match[2] + "}}"})
		}
	}
	return queries, nil
}

var (
	// Grouping "without" a label does not need it to exist.
	notMetrics = regexp.MustCompile(`\{[^}]*\}|\[[^\]]*\]|\b(by|without) \([^)]*\)`)
	// A name that no parenthesis follows is a metric's.
	name      = regexp.MustCompile(`\b([a-z]\w*)\b(\s*\()?`)
	labelUses = regexp.MustCompile(`\bby \(([^)]*)\)|(\w+)(?:=~?|![=~])"|\{\{ ?(?:\$labels\.)?(\w+) ?\}\}`)
)

// Metrics names the metrics that the query reads.
func (q Query) Metrics() []string {
	var names []string
	for _, match := range name.FindAllStringSubmatch(notMetrics.ReplaceAllString(q.Expr, ""), -1) {
		if match[2] == "" {
			names = append(names, match[1])
		}
	}
	return names
}

// Labels names the labels that the query matches, groups by or shows.
func (q Query) Labels() []string {
	var labels []string
	for _, match := range labelUses.FindAllStringSubmatch(q.Expr+" "+q.Legend, -1) {
		labels = append(labels, strings.Split(match[1]+match[2]+match[3], ", ")...)
	}
	return labels
}
