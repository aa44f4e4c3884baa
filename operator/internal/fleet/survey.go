package fleet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/pkg/lifecycle"
)

// pageSize keeps a live list of the fleet from being in memory all at once.
const pageSize = 250

// Surveyor surveys the cached nodes, each only if it or a NodeWright has changed. It serves one caller at a time.
type Surveyor struct {
	Cache    client.Reader
	Settings lifecycle.Settings

	specs []Fingerprint
	last  []*lifecycle.Node
	index map[string]int
}

// Survey returns all nodes, sorted by name.
func (s *Surveyor) Survey(ctx context.Context, wrights []*lifecycle.Wright) ([]*lifecycle.Node, error) {
	var list corev1.NodeList
	if err := s.Cache.List(ctx, &list); err != nil {
		return nil, fmt.Errorf("listing nodes: %w", err)
	}
	var specs []Fingerprint
	for _, w := range wrights {
		specs = append(specs, FingerprintOf(w.NodeWright))
	}
	sameSpecs, sameNames := slices.Equal(specs, s.specs), len(list.Items) == len(s.last)
	nodes := make([]*lifecycle.Node, len(list.Items))
	for i := range list.Items {
		node := &list.Items[i]
		at, known := s.index[node.Name]
		if sameNames = sameNames && known; known && sameSpecs && s.last[at].Version == node.ResourceVersion {
			nodes[i] = s.last[at]
		} else {
			nodes[i] = lifecycle.Survey(node, wrights, s.Settings)
		}
	}
	s.specs, s.last = specs, make([]*lifecycle.Node, len(nodes))
	if !sameNames {
		sortByName(nodes)
		s.index = make(map[string]int, len(nodes))
		for i, node := range nodes {
			s.index[node.Name] = i
		}
	}
	for _, node := range nodes {
		s.last[s.index[node.Name]] = node
	}
	return s.last, nil
}

// SurveyLive surveys the API server's nodes, and returns them sorted by name.
func SurveyLive(ctx context.Context, live client.Reader, wrights []*lifecycle.Wright, settings lifecycle.Settings) ([]*lifecycle.Node, error) {
	var nodes []*lifecycle.Node
	for next := ""; ; {
		var page corev1.NodeList
		if err := live.List(ctx, &page, client.Limit(pageSize), client.Continue(next)); err != nil {
			return nil, fmt.Errorf("listing nodes: %w", err)
		}
		for i := range page.Items {
			nodes = append(nodes, lifecycle.Survey(&page.Items[i], wrights, settings))
		}
		if next = page.Continue; next == "" {
			sortByName(nodes)
			return nodes, nil
		}
	}
}

func sortByName(nodes []*lifecycle.Node) {
	slices.SortFunc(nodes, func(a, b *lifecycle.Node) int { return cmp.Compare(a.Name, b.Name) })
}
