package jobs

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
)

var metadataFiles = []string{"annotations.json", "labels.json", "packages.json"}

// packagesFile is packages.json.
type packagesFile struct {
	AgentVersion string                  `json:"agentVersion"`
	Packages     map[string]packageEntry `json:"packages"`
}

type packageEntry struct {
	Name               string                        `json:"name"`
	Version            string                        `json:"version"`
	Image              string                        `json:"image"`
	AgentImageOverride string                        `json:"agentImageOverride,omitempty"`
	Interrupt          *v1alpha1.Interrupt           `json:"interrupt,omitempty"`
	ConfigInterrupts   map[string]v1alpha1.Interrupt `json:"configInterrupts,omitempty"`
}

// RevisionName names the ConfigMap with the package's config. The UID keeps a NodeWright from taking
// up a revision that is about to be collected with a predecessor of the same name.
func RevisionName(w *lifecycle.Wright, p *lifecycle.Package) string {
	return lifecycle.HashedName(validation.DNS1123SubdomainMaxLength, hash(string(w.UID), p.Name, p.Revision), w.Name, p.Name)
}

// Revision is the immutable ConfigMap with the package's config.
func Revision(w *lifecycle.Wright, p *lifecycle.Package, namespace string) *corev1.ConfigMap {
	labels := map[string]string{v1alpha1.LabelName: w.Name, v1alpha1.LabelRevision: p.Revision, v1alpha1.LabelGeneration: strconv.FormatInt(w.Generation, 10)}
	annotations := map[string]string{v1alpha1.AnnotationName: w.Name, v1alpha1.AnnotationPackageName: p.Name}
	return &corev1.ConfigMap{ObjectMeta: ownedBy(w, namespace, RevisionName(w, p), labels, annotations), Immutable: new(true), Data: p.ConfigMap}
}

// HeritageName names the ConfigMap in which NVIDIA NodeWright keeps the config that nodes have applied.
func HeritageName(w *lifecycle.Wright, p *lifecycle.Package) string {
	return strings.ToLower(w.Name + "-" + p.Name + "-" + p.Version)
}

// MetadataName names the ConfigMap that tells a NodeWright's packages about a node.
func MetadataName(nodeWright, node string) string {
	return lifecycle.SafeName(validation.DNS1123SubdomainMaxLength, nodeWright, node, "metadata")
}

// Metadata is that ConfigMap. Its AnnotationConfigHash changes with its content and its owner.
func Metadata(w *lifecycle.Wright, node *corev1.Node, settings Settings) *corev1.ConfigMap {
	tagged, _, _ := strings.Cut(settings.AgentImage, "@")
	if !strings.Contains(tagged[strings.LastIndex(tagged, "/")+1:], ":") {
		tagged = settings.AgentImage
	}
	file := packagesFile{AgentVersion: tagged[strings.LastIndex(tagged, ":")+1:], Packages: map[string]packageEntry{}}
	for _, p := range w.Packages {
		file.Packages[p.Name] = packageEntry{p.Name, p.Version, p.Image, p.AgentImageOverride, p.Interrupt, p.ConfigInterrupts}
	}
	contents := []string{encode(lasting(node.Annotations)), encode(lasting(node.Labels)), encode(file)}
	data := map[string]string{}
	for i, name := range metadataFiles {
		data[name] = contents[i]
	}
	annotations := map[string]string{
		v1alpha1.AnnotationName: w.Name, v1alpha1.AnnotationNodeName: node.Name, v1alpha1.AnnotationConfigHash: hash(append(contents, string(w.UID))...),
	}
	labels := map[string]string{v1alpha1.LabelNodeMetadata: w.Name}
	return &corev1.ConfigMap{ObjectMeta: ownedBy(w, settings.Namespace, MetadataName(w.Name, node.Name), labels, annotations), Data: data}
}

// lasting leaves out the operator's own account of progress, which would cost a write at every stage.
func lasting(keys map[string]string) map[string]string {
	kept := make(map[string]string, len(keys))
	for key, value := range keys {
		ours := slices.ContainsFunc(v1alpha1.NodeKeys, func(family v1alpha1.NodeKey) bool { return strings.HasPrefix(key, string(family)) })
		if !ours && key != v1alpha1.LabelNodeStatus {
			kept[key] = value
		}
	}
	return kept
}

func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}
