package lifecycle

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/legacy"
)

func hasLegacyKeys(node *corev1.Node) bool {
	for _, keys := range []map[string]string{node.Annotations, node.Labels} {
		for key := range keys {
			if strings.HasPrefix(key, v1alpha1.LegacyPrefix) {
				return true
			}
		}
	}
	return false
}

// importLegacy carries over what Skyhooks left on the node, for the NodeWrights that succeed them.
func importLegacy(node *corev1.Node, wrights []*Wright) {
	for _, w := range wrights {
		if w.Valid() && !w.Deleting() && w.Selects(node) {
			legacy.ImportNode(node, w.Name)
		}
	}
}

// pruneLegacy removes the originals once the time for a rollback has passed.
func pruneLegacy(node *corev1.Node, seen *Observation, plan *Plan) {
	for _, w := range seen.Wrights {
		due, migrated := legacy.PruneAt(w.NodeWright, seen.Settings.LegacyCleanupDelay)
		switch {
		case !migrated || !w.Valid() || w.Deleting() || !w.Selects(node):
		case seen.Now.Before(due):
			plan.wakeAt(due)
		default:
			legacy.PruneNode(node, w.Name)
		}
	}
}
