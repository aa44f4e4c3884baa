package lifecycle

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"skyhook.example/operator/pkg/nodestate"
)

// jobName is the same for every attempt to create one run's Job, and differs between runs.
func jobName(node *corev1.Node, nodeWright, pkg, version string, run *nodestate.Run) string {
	parts := []string{nodeWright, pkg, version, string(run.Stage), node.Name}
	if run.Interrupt != nil {
		parts = []string{nodeWright, string(run.Stage), string(run.Interrupt.Type), node.Name}
	}
	return HashedName(validation.DNS1123LabelMaxLength, digest(string(node.UID), run.ID)[:10], parts...)
}

// SafeName joins parts into an object name of at most limit bytes, as NVIDIA NodeWright does.
func SafeName(limit int, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(strings.Join(parts, "-"), ".", "-")))
	return HashedName(limit, hex.EncodeToString(sum[:4]), parts...)
}

// HashedName joins as much of parts as fits before hash in an object name of at most limit bytes.
func HashedName(limit int, hash string, parts ...string) string {
	readable := strings.NewReplacer(".", "-", "+", "-").Replace(strings.ToLower(strings.Join(parts, "-")))
	return readable[:min(len(readable), limit-len(hash)-1)] + "-" + hash
}
